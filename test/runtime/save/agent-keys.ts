/** The samples hold these keys of `nav` for every NPC. Without a NavMeshAgent they never leave their defaults. */
const AGENT_KEYS = ["sent", "sentAt", "goalId", "goalsSent", "changed", "awaited", "gap", "direct"];

/** A saved `nav` of an NPC that has no agent, without the keys that mean nothing for it. */
export function withoutAgentKeys(nav) {
  return Object.fromEntries(Object.entries(nav).filter(([key]) => !AGENT_KEYS.includes(key)));
}
