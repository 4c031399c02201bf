//! The code of a scene's rules.

use teem_sim::{Cpu, Engine, Plain, Scene, World};

const SCENE: &str = "
    world = { view = 'top', size = [5, 4] }
    params = { k = 2, p = 0.5 }
    cells = { v = 0, u = 0.5 }
    species.a = { body = 'agent', count = 6, budget = 20, vars = { n = 1, w = 0.5, ok = false } }
    species.b = { body = 'steerer', count = 3, budget = 9, vars.n = 2 }
    rules.code = ";

const CODES: [&str; 4] = [
    "@step(a, b)
def hunt(me):  # a comment
    if prey := me.eat(o for o in me.near((a, b), k) if o.n < 9):
        me.n += prey.n
    elif chance(p):
        me.hatch(a).w = normal(1, 2) ** 2
@stop
def over():
    return len(a) == 0
",
    "@start(cells)
def sow(cell):
    cell.v = randint(0, 9)
    if cell.x == 1: cell.material = 'sand'
@step(cells, every=2)
def mix(cell):
    cell.u = mean(c.u for c in cell.around(1)) + sin(cell.v) / 3
@colour(cells)
def paint(cell):
    return ramp(cell.u) if cell.v else '#102030'
",
    "def score(c, far=3):
    total = 0
    for i in range(1, far):
        if c.v % i == 1: continue
        if total > 10: break
        total = total * 2 + i
    return total, -c.x
@step(a)
def go(me):
    best = max(me.cell.sides(), key=score)
    me.ok = me.drop(best) if me.carrying else me.occupy(cells)
",
    "LIMIT = (1, 2.5)
@metric
def spread():
    return sum(o.distance((2, 1)) for o in a if not o.ok) // LIMIT[1]
@step(a)
def mark(me):
    for c in me.cell.around(k):
        c.u += spread / 8
    if me.claim(me.cell):
        me.cell.v = me.id << 2
    me.turn(atan2(me.vy, 1)); me.forward(p)
",
];

pub fn codes() -> Vec<Vec<u8>> {
    CODES.map(Vec::from).into()
}

/// Code is refused as bad input, or else both engines give one hash or one fault.
pub fn code(bytes: &[u8]) -> bool {
    let quoted = serde_json::to_string(&String::from_utf8_lossy(bytes)).unwrap();
    let scene = match Scene::from_toml(&format!("{SCENE}{quoted}")) {
        Ok(scene) => scene,
        Err(error) => {
            assert!(error.is_bad_input(), "{error}");
            return false;
        }
    };
    let [plain, cpu] = [&Plain as &dyn Engine, &Cpu::default()].map(|engine| {
        let end = World::new(&scene, engine).and_then(|mut world| {
            world.run(2)?;
            Ok((world.hash()?, world.metrics()?))
        });
        end.map_err(|error| error.to_string())
    });
    assert_eq!(plain, cpu);
    true
}
