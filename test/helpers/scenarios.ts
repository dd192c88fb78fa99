import { AGENTS } from "@tuicast/agents";
import { ScenarioReader } from "@tuicast/scenario";

const reader = new ScenarioReader(AGENTS);

export const parseScenario = (source, file) => reader.parse(source, file);
export const loadScenario = (file) => reader.load(file);
export const defineScenario = (data, name) => reader.define(data, name);
export const scenarioSchema = reader.schema;
