/** The IPC channels between the window's preload and the main process. `shared/bridge.ts` types what they carry. */
export const CHANNELS = { call: 'call', subscribe: 'subscribe', push: 'push' } as const;
