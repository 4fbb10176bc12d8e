import { type ReadonlyVector3, Vector3 } from "../math/index.js";
import { type Entity, isEntity, param } from "../npc/index.js";

/** The params that most states have. */
export const common = {
  animation: param.text("", { tooltip: "The Animator state to blend to on entry, if any." }),
  next: param.states([], { tooltip: "In a ParallelFSM, the states to switch to when this one is done." }),
};

export const throughWalls = param.boolean(false, {
  tooltip: "It reaches its target without a clear line, as a ghost does.",
});

/** The params of a state that goes somewhere. */
export function travel(speed: number, arriveDistance: number) {
  return {
    speed: param.number(speed, { min: 0, tooltip: "In m/s." }),
    acceleration: param.number(8, { min: 0, tooltip: "In m/s²." }),
    angularSpeed: param.number(360, { min: 0, tooltip: "In degrees a second." }),
    arriveDistance: param.number(arriveDistance, { min: 0, tooltip: "How near to stop, in metres." }),
  };
}

/** The entity that an event is about, such as the one that was seen. */
export function entityIn(event: { readonly payload?: unknown } | undefined): Entity | undefined {
  const { entity } = Object(event?.payload);
  return isEntity(entity) ? entity : undefined;
}

/** Where an event happened, such as a noise. */
export function positionIn(event: { readonly payload?: unknown } | undefined): ReadonlyVector3 | undefined {
  const { position } = Object(event?.payload);
  return position instanceof Vector3 ? position : undefined;
}
