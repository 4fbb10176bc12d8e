import type { Actor } from "../host/actor.js";

/** An actor in Unity's hierarchy. It is active only while its parent is, and is destroyed with its parent. */
export class HierarchyNode {
  private readonly children: HierarchyNode[] = [];

  constructor(
    readonly actor: Actor,
    private readonly parent: HierarchyNode | undefined,
    private activeSelf = true,
  ) {
    parent?.children.push(this);
    this.followParent();
    actor.onStatusSet = () => {
      this.activeSelf = actor.active;
      this.followParent();
    };
  }

  private followParent(): void {
    const { actor, parent } = this;
    const { onStatusSet } = actor;
    actor.onStatusSet = undefined;
    if (actor.destroyed || parent?.actor.destroyed) actor.destroy();
    else if (this.activeSelf && parent?.actor.active !== false) actor.enable();
    else actor.disable();
    actor.onStatusSet = onStatusSet;
    for (const child of this.children) child.followParent();
  }
}
