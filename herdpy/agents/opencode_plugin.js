// Written by `herdpy integration install opencode`: tells herdpy which conversation this pane is in.
import { spawn } from "node:child_process"

export const Herdpy = async () => {
  const subAgents = new Set()
  let reported
  return {
    event: async ({ event: { type, properties } }) => {
      if (properties?.info?.parentID && type.startsWith("session.")) subAgents.add(properties.info.id)
      const id = properties?.sessionID
      if (type !== "session.status" || !process.env.HERDPY_PANE || subAgents.has(id) || id === reported) return
      reported = id
      const hook = spawn(process.env.HERDR_BIN_PATH, ["integration", "hook", "opencode"], { stdio: ["pipe", "ignore", "ignore"] })
      hook.on("error", () => {})
      hook.stdin.on("error", () => {})
      hook.stdin.end(JSON.stringify({ session_id: id }))
    },
  }
}
