// Reads steps and markings in terms of the agents that the net was made from. An actor is one
// instance of an agent, and a turn is its part in a step.

const charts = data.charts ?? [];

// By the name of its place: each state of an agent, with the id of the shape that stands for it.
const agentStates = new Map();
charts.forEach((chart, number) => {
  chart.states.forEach((state, index) => {
    const id = state.within === undefined ? `a${number}-s${index}` : `a${number}-e${state.within}`;
    agentStates.set(state.place, { ...state, chart, id });
  });
});

const actorName = (chart, index) => (chart.isIndexed ? `${chart.name} ${index}` : chart.name);

// The components of a tuple in CPN ML, such as (1,[2,3],"a,b").
function componentsOf(tuple) {
  const components = [""];
  let depth = 0;
  for (const [piece] of tuple.slice(1, -1).matchAll(/"(?:\\.|[^"\\])*"|./gs)) {
    depth += Number("([{".includes(piece)) - Number(")]}".includes(piece));
    if (piece === "," && depth === 0) {
      components.push("");
    } else {
      components[components.length - 1] += piece;
    }
  }
  return components;
}

function turnsOf(step) {
  return step.turns.map(([number, position, index]) => {
    const chart = charts[number];
    const move = chart.steps[position];
    return { ...move, chart, actor: actorName(chart, index), id: `a${number}-e${move.edge}` };
  });
}

// A label holds the actors' indices, the address of a message that is sent, and its arguments.
function messageOf(step, turns) {
  const { channel, parameters, hasAddress } = turns.at(-1);
  if (parameters === 0) {
    return channel;
  }
  const value = step.label.slice(step.transition.length + 1);
  const isTuple = parameters > 1 || hasAddress || turns.some(({ chart }) => chart.isIndexed);
  return `${channel}(${isTuple ? componentsOf(value).slice(-parameters).join(", ") : value})`;
}

function agentWords(step) {
  const turns = turnsOf(step);
  const [{ actor, from, to, verb }, receiver] = turns;
  if (!verb) {
    return `${actor}: ${from} → ${to}`;
  }
  return `${actor} ${verb} ${messageOf(step, turns)}${receiver ? ` to ${receiver.actor}` : ""}`;
}

// Each actor with a state that it is in now.
function actorsInStates() {
  const actors = [];
  for (const token of playback.counts.keys()) {
    const state = agentStates.get(placeOf(token));
    if (state) {
      const colour = colourOf(token).replace(/@[^@")]*$/, "");
      const index = state.carries && state.chart.isIndexed ? componentsOf(colour)[0] : colour;
      actors.push({ name: actorName(state.chart, index), index, state });
    }
  }
  return actors.sort((left, right) => left.name.localeCompare(right.name, "en", { numeric: true }));
}
