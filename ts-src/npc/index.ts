export type { Asset } from "../wire/asset.js";
export { type ActionConfig, action } from "./actions/action.js";
export type { ActionCall, ActionFailure, ActionType, NpcAction } from "./actions/types.js";
export {
  ConfigurableState,
  type Outcome,
  paramsOf,
  type StateOptions,
} from "./definition/configurable-state.js";
export { defineNpc, type NpcConfig, type NpcType } from "./definition/define.js";
export {
  type EventType,
  event,
  type QueryConfig,
  type QueryType,
  query,
  type Sensed,
  type StandardEmits,
  type StandardEvents,
} from "./definition/events.js";
export { type Param, param } from "./definition/param.js";
export type { AnyShape, NpcParts, ParamsOf } from "./definition/parts.js";
export type { Setting, Settings } from "./definition/setting.js";
export { defineShape, type NpcOf, type Shape } from "./definition/shape.js";
export { type Blackboard, defineBlackboard } from "./messages/blackboard.js";
export { emitIfDeclared } from "./messages/emit-if-declared.js";
export type { Crowd } from "./messages/mail.js";
export type { MakeNoiseOptions, Noise } from "./messages/noise.js";
export type { Animator } from "./movement/animator.js";
export type { Approach } from "./movement/approach.js";
export type { Body } from "./movement/body.js";
export { type HandOver, handOver } from "./movement/hand-over.js";
export type { Navigation } from "./movement/navigation/navigation.js";
export type {
  GoOptions,
  LinkInfo,
  NavFailure,
  NavigationEvents,
  NavigationSettings,
  NavLink,
  NavStatus,
  StuckReason,
} from "./movement/navigation/types.js";
export type { PlatformEdge, Walker } from "./movement/platform/walker.js";
export { Route, type RouteMode } from "./movement/route.js";
export { type AvoidOptions, type Steering, type SteerOptions, steer } from "./movement/steering.js";
export type { Npc } from "./npc.js";
export { standingPoint } from "./positions/ground.js";
export { PositionSearch } from "./positions/position-search.js";
export { positions } from "./positions/positions.js";
export type { Candidates, PositionSearchOptions, PositionTest } from "./positions/types.js";
export { type Entity, isEntity, type Place, positionOf } from "./scene/entity.js";
export {
  type DailySchedule,
  defineSchedule,
  gameClock,
  type ScheduleOptions,
  type TimeOfDay,
} from "./scene/game-clock.js";
export { type FindPlacesOptions, findPlaces, type PlaceSlot, updatePlaceSlot } from "./scene/places.js";
export type { Layers } from "./scene/project-settings.js";
export { contacts } from "./senses/contacts.js";
export { type HearingSensor, hearing } from "./senses/hearing.js";
export type { Lead } from "./senses/leads.js";
export type { CastOptions, RayHit } from "./senses/physics-queries.js";
export { type ProximitySensor, proximity } from "./senses/proximity.js";
export { type RaySensor, ray } from "./senses/ray.js";
export { Sensor } from "./senses/sensor.js";
export type { Sighting } from "./senses/sight.js";
export type { TargetingSettings } from "./senses/targeting.js";
export type { Attitude } from "./senses/teams.js";
export { type VisionSensor, vision, visionOf } from "./senses/vision.js";
export type { VisionOptions } from "./senses/vision-options.js";
export type { Claim, ClaimKey } from "./sharing/claim-owner.js";
export { isPlaceFree, placeSlots, waitForPlace } from "./sharing/place-slots.js";
export { defineResource, type Resource, type ResourceOptions } from "./sharing/resource.js";
export type { Space, SpaceName } from "./space/space.js";
