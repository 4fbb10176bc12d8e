import { writeContacts } from "../../wire/records.g.js";
import { BuiltInSensor } from "./built-in-sensor.js";
import type { Sensor } from "./sensor.js";

class ContactSensor extends BuiltInSensor {
  constructor() {
    super("contacts");
  }

  get runsInHost(): boolean {
    return true;
  }

  onConfigure(): void {
    const { link, entity } = this.owner;
    writeContacts(link.out, entity.handle, this.id);
  }
}

/** A sensor that sends `TriggerEnter`, `TriggerExit`, `CollisionEnter` and `CollisionExit`. */
export function contacts(): Sensor {
  return new ContactSensor();
}
