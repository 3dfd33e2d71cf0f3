import { acceptancesOf, headlineOf, remediesOf, type AppState } from '../../shared/state.ts';
import { useAppState } from './window.ts';

/** A hook that works something out once for each state, however many components ask. */
function derived<Value>(compute: (state: AppState) => Value): () => Value {
  const results = new WeakMap<AppState, { value: Value }>();
  const valueOf = (state: AppState): Value => {
    const result = results.get(state) ?? { value: compute(state) };
    results.set(state, result);
    return result.value;
  };
  return function useDerived() {
    return valueOf(useAppState());
  };
}

export const useHeadline = derived(headlineOf);
export const useRemedies = derived(remediesOf);
/** The acceptances that still stand, by client. */
export const useAcceptances = derived((state) => new Map(acceptancesOf(state).map((each) => [each.client, each])));
export const useMutes = derived(({ settings }) => settings.mutes.filter(({ until }) => Date.parse(until) > Date.now()));
