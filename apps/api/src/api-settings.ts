export const API_SETTINGS = Symbol('Settings');
