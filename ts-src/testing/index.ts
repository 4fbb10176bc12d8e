export { type CoverageOptions, type TypeCoverage, trackCoverage } from "./coverage/report.js";
export type { ActionOutcome, ActionStub, ActionStubs, StubbedCall } from "./host/actions.js";
export type { Actor, ActorOptions, WalkOptions } from "./host/actor.js";
export type { Clip, MockAnimator } from "./host/animator.js";
export { asset } from "./host/asset.js";
export type { ClockOptions, TestClock } from "./host/game-clock.js";
export type { HostOptions, NoiseOptions } from "./host/host.js";
export type { NpcActor } from "./host/npc-actor.js";
export type { NpcOptions } from "./host/npc-options.js";
export type { TestPathfinder, TestPathRequest } from "./host/pathfinder.js";
export type { PlaceActor, PlaceOptions, SlotOptions } from "./host/places.js";
export type { Point } from "./host/point.js";
export type { LoadOptions } from "./host/saves.js";
export type { LogEntry, TimelineEntry } from "./host/timeline.js";
export { matchers, type NpcMatchers } from "./matchers/matchers.js";
export {
  type MockCommand,
  type MockLink,
  type MockNpc,
  type MockOptions,
  mockActor,
  mockNpc,
  mockPlace,
} from "./mock/mock-npc.js";
export { type MockState, type MockStateOptions, mockState } from "./mock/mock-state.js";
export type { Finding, FindingKind } from "./playtest/finding.js";
export { type PlaytestOptions, playStory, playtest } from "./playtest/playtest.js";
export type { GroupedFinding, PlaytestResult } from "./playtest/result.js";
export type { OwnMove, PlaytestSettings, Rule } from "./playtest/settings.js";
export type { BotMove, GameMove, Move, MoveKind, Story } from "./playtest/story.js";
export type { ReplayNpc } from "./replay/npc.js";
export { openReplay, type Replay, type ReplayOptions } from "./replay/replay.js";
export type { Difference, ReplayResult } from "./replay/result.js";
export {
  type ActorRun,
  defineScenario,
  type RunOptions,
  runScenario,
  type Scenario,
  type ScenarioRun,
  type TrackPoint,
} from "./scenario.js";
export type { SceneNpcType, SceneOptions } from "./scene/loader.js";
export type { LoadedScene } from "./scene/scene.js";
export type { BodyKind, BodyOptions } from "./world/bodies.js";
export type { WorldOptions } from "./world/environment.js";
export type { Level } from "./world/level.js";
export type { LevelMap, MapOptions } from "./world/map.js";
export type {
  AreaOptions,
  BoxOptions,
  OutlineOptions,
  PlatformOptions,
  SpanOptions,
  TriggerOptions,
} from "./world/options.js";
export type { LinkOptions } from "./world/scenery.js";
export { createWorld, type World } from "./world/world.js";
