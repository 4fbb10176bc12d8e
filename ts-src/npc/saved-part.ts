import {
  type HasSavedForm,
  listedValues,
  loadListedValues,
  type SavedForm,
} from "../machine/snapshot/saved-form.js";

/** Saves a part that is made on first use, as a record under one key. A load makes the part if the save has it. */
export function saveAndLoadPart<Part extends HasSavedForm>(
  form: SavedForm,
  key: string,
  part: Part | undefined,
  create: () => Part,
): Part | undefined {
  const values = form.field(key, part && listedValues(part));
  if (!form.isLoading || values === undefined) return part;
  const loaded = part ?? create();
  loadListedValues(loaded, values);
  return loaded;
}
