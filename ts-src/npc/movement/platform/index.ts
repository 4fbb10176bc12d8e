// The rest of the library takes its values from this file alone, so that a release build can leave the folder out.
export { PlatformTrip } from "./platform-trip.js";
export { SideViewBody } from "./side-view-body.js";
export { Walker } from "./walker.js";
