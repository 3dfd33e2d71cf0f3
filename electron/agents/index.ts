export { ConsultedPaths } from './config/consulted.ts';
export { judgeLaunch, mcpServersOf } from './launch.ts';
export { recogniseAgent } from './recognise.ts';
export { surveyAgents, type AgentSurvey } from './survey.ts';
