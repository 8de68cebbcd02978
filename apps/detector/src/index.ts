export { Detector } from './detector.js';
export { DetectorModule } from './detector-module.js';
export { EngineGuide } from './engine-guide.js';
