//! Every reader, on mutants of real files. None may panic, hang, or point outside its file.

mod campaign;
mod mutate;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use relayc_core::import::{Import, Imported, TableOptions};
use relayc_diagnostic::{Diagnostic, FileId, Sources};
use relayc_diff::is_same_circuit;
use relayc_grade::Effort;
use relayc_layout::{Budget, Job};
use relayc_save::Save;
use relayc_sim::{Engine, Netlist};
use relayc_stage::{Pack, Stage};
use relayc_tests::repository;
use relayc_workspace::make::{self, Order};
use relayc_workspace::{Compiler, Disk, Error, Files, Steps, Workspace, decode, format, game};

use self::campaign::{Campaign, seeds};

/// The repository alone, since a mutant may name any path.
struct Confined(PathBuf);

impl Confined {
    fn new() -> Self {
        Self(repository("").canonicalize().unwrap())
    }
}

impl Files for Confined {
    fn locate(&self, path: &Path) -> io::Result<PathBuf> {
        let located = Disk.locate(path).ok().filter(|it| it.starts_with(&self.0));
        located.ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        Disk.read(path)
    }
}

fn assert_inside(found: &[Diagnostic], sources: &Sources) {
    for found in found {
        let spans = found.labels.iter().map(|label| label.span).chain(found.scenes.iter().copied());
        for span in spans.chain(found.mend.as_ref().map(|mend| mend.span)) {
            assert!(
                sources[span.file].text.get(span.range()).is_some(),
                "{} is out of bounds",
                found.code
            );
        }
    }
}

/// What a parser makes of some bytes, unless it has errors.
fn parsed<T>(
    bytes: &[u8],
    parse: impl FnOnce(FileId, &str) -> Result<T, Vec<Diagnostic>>,
) -> Option<T> {
    let mut sources = Sources::default();
    let text = decode(&mut sources, "mutant", bytes).map_err(|refusal| vec![refusal]);
    let result = text.and_then(|text| parse(text.file, &sources[text.file].text));
    result
        .inspect_err(|found| assert!(!found.is_empty()))
        .map_err(|found| assert_inside(&found, &sources))
        .ok()
}

/// Grades a board with no relays, which takes a stage's steps and works out its formulas.
fn exercise(stage: &Stage) {
    let mut netlist = Netlist::default();
    for port in stage.ports() {
        let nets = (0..port.width.lanes()).map(|_| netlist.add_net()).collect();
        netlist.add_port(port.clone(), nets);
    }
    assert!(relayc_grade::grade(&netlist, stage, Effort::Full, &AtomicBool::new(false)).is_some());
    relayc_grade::truth_table(stage);
}

#[test]
fn boards() {
    let files = Confined::new();
    let campaign = Campaign {
        name: "b.rg",
        seeds: seeds("rg"),
        cases: 3000,
        command: &["check", "--quick", "b.rg"],
    };
    campaign.run(|path, bytes| {
        let mut compiler = Compiler::new(&files, &files.0);
        compiler.supply(path, bytes);
        let before = compiler.compile(path).unwrap();
        assert_inside(
            &before.clone().check(Effort::Quick).compiled.diagnostics,
            compiler.sources(),
        );
        let Ok(formatted) = format(&before.unit, compiler.sources()) else {
            compiler.format_snapped(path, &before.unit);
            return false;
        };
        compiler.supply(path, formatted.text);
        let after = compiler.compile(path).unwrap();
        assert!(
            !format(&after.unit, compiler.sources()).unwrap().is_changed,
            "fmt does not settle"
        );
        assert!(
            compiler.fingerprint(&before.unit) == compiler.fingerprint(&after.unit),
            "fmt changes a layout"
        );
        match [before, after].map(|it| it.despite_slots().netlist) {
            [Some(old), Some(new)] => {
                assert!(is_same_circuit([&old, &new]), "fmt changes a circuit")
            }
            [old, new] => {
                assert!(old.is_none() && new.is_none(), "fmt changes whether it compiles")
            }
        }
        true
    });
}

#[test]
fn formulas() {
    let stages = seeds("toml").into_iter().filter_map(|(_, bytes)| parsed(&bytes, Stage::parse));
    let lines = stages.flat_map(|stage| stage.behaviour());
    let formulas =
        lines.filter_map(|line| Some((PathBuf::new(), line.split_once(" = ")?.1.into())));
    let campaign = Campaign {
        name: "formula",
        seeds: formulas.collect(),
        cases: 3000,
        command: &["table", "--", "{}"],
    };
    campaign.run(|_, bytes| {
        // By itself every name is one bit, so it is tried among buses too.
        let pins = "inputs = ['a[8]', 'b[8]', 'x[8]', 'y[8]', 'i[8]', 'm[8]', 's', 'ci', 'clk']\noutputs = ['out[8]']";
        let text = [format!("{pins}\nbehaviour = '''\nout = (").as_bytes(), bytes, b")[7:0]\n'''"].concat();
        let stages = [parsed(bytes, Stage::of_formula), parsed(&text, Stage::parse)];
        stages.iter().flatten().map(exercise).count() > 0
    });
}

#[test]
fn stage_files() {
    let campaign = Campaign {
        name: "s.toml",
        seeds: seeds("toml"),
        cases: 1500,
        command: &["stages", "s.toml"],
    };
    campaign.run(|path, bytes| match path.ends_with("pack.toml") {
        true => parsed(bytes, Pack::parse).is_some(),
        false => parsed(bytes, Stage::parse).inspect(exercise).is_some(),
    });
}

#[test]
fn netlists() {
    let files = Confined::new();
    let command = &["build", "--time", "0.01", "n.net"];
    Campaign { name: "n.net", seeds: seeds("net"), cases: 600, command }.run(|path, bytes| {
        let mut compiler = Compiler::new(&files, &files.0);
        compiler.supply(path, bytes);
        // It is read and made into relays, but not laid out.
        let job = Job {
            seed: 1,
            budget: Budget::Effort(1),
            cancel: &AtomicBool::new(true),
            report: &|_| {},
        };
        let built = make::build_netlist(
            &mut compiler,
            path,
            &Order { file: "b.rg".as_ref(), command: "", job: &job },
        );
        let Err(Error::Diagnosed(_, found)) = built else { return true };
        assert_inside(&found, compiler.sources());
        false
    });
}

#[test]
fn assembly() {
    Campaign { name: "p.asm", seeds: seeds("asm"), cases: 3000, command: &["asm", "p.asm"] }.run(
        |_, bytes| {
            parsed(bytes, |file, text| relayc_asm::read_bytes(file, text).map_err(|it| vec![it]));
            let Some(program) = parsed(bytes, relayc_asm::assemble) else { return false };
            assert_eq!(
                parsed(relayc_asm::disassemble(&program).as_bytes(), relayc_asm::assemble),
                Some(program)
            );
            true
        },
    );
}

#[test]
fn steps() {
    let adder = Compiler::new(&Disk, repository("examples"))
        .compile("add8.rg".as_ref())
        .unwrap()
        .netlist
        .unwrap();
    let mut seeds = seeds("steps");
    seeds.push((PathBuf::new(), "a=1 b=0x2f\n\n// a carry\nci = 1, b=0b1111_0000\na=255\n".into()));
    let command = &["sim", "xor.rg", "--steps", "steps"];
    Campaign { name: "steps", seeds, cases: 3000, command }.run(|_, bytes| {
        let (mut sources, mut steps) = (Sources::default(), Steps::new(&adder));
        let Ok(text) = decode(&mut sources, "steps", bytes) else { return false };
        let found = steps.read(&sources, text.file);
        assert_inside(&found, &sources);
        let mut engine = Engine::new(&adder);
        found.is_empty() && steps.try_for_each(|inputs| engine.step(inputs).map(drop)).is_ok()
    });
}

#[test]
fn saves() {
    let mut seeds = seeds("json");
    seeds.retain(|(path, _)| path.ends_with("sample.save.json"));
    let boards = ["xor", "neg8", "dff"].map(|name| PathBuf::from(format!("{name}.rg")));
    let exported = game::export_files(&mut Compiler::new(&Disk, repository("examples")), &boards);
    seeds.push((PathBuf::new(), exported.unwrap().to_json().into()));
    Campaign { name: "s.json", seeds, cases: 1000, command: &["import", "s.json"] }.run(
        |_, bytes| {
            let mut sources = Sources::default();
            let save = game::salvage_save(&mut sources, "save", bytes);
            let Ok((save, _)) = save.map_err(|found| assert_inside(&[found], &sources)) else {
                return false;
            };
            assert!(Save::salvage(&save.to_json()).is_ok(), "what is written cannot be read");
            let folder = tempfile::tempdir().unwrap();
            let workspace =
                Workspace::init(folder.path()).and_then(|_| Workspace::find(&Disk, folder.path()));
            let (workspace, mut compiler) =
                (workspace.unwrap().unwrap(), Compiler::new(&Disk, folder.path()));
            let imported = game::import(&workspace, &mut compiler, &save).is_ok();
            let mut compiler = Compiler::new(&Disk, folder.path());
            for path in workspace.boards().unwrap() {
                assert!(
                    compiler.load(&path).unwrap().board().is_some(),
                    "what is imported cannot be read"
                );
            }
            imported
        },
    );
}

/// Fuzzes one of the readers of `import`. A stage that it gives must be fit to grade.
fn imports(
    (name, command): (&'static str, &'static [&'static str]),
    seeds: Vec<(PathBuf, Vec<u8>)>,
    read: impl Fn(Import, &str, &[u8]) -> Result<Imported, Diagnostic>,
) {
    Campaign { name, seeds, cases: 1000, command }.run(|_, bytes| {
        let parse =
            |file, text: &str| read(Import::new(file, "t"), text, bytes).map_err(|it| vec![it]);
        parsed(bytes, parse).inspect(|imported| exercise(&imported.stage)).is_some()
    });
}

#[test]
fn tables() {
    let options = TableOptions::default();
    imports(("t.csv", &["import", "t.csv"]), seeds("csv"), |it, text, _| {
        it.spreadsheet(text, &options)
    });
    imports(("t.cmp", &["import", "t.cmp"]), seeds("cmp"), |it, text, _| it.cmp(text, &options));
}

#[test]
fn circuits() {
    imports(("c.pla", &["import", "c.pla"]), seeds("pla"), |it, text, _| it.pla(text));
    imports(("c.blif", &["import", "c.blif"]), seeds("blif"), |it, text, _| it.blif(text));
    let mut aiger = seeds("aag");
    aiger.push((PathBuf::new(), b"aig 5 2 1 1 2\n10\n7\n\x02\x02\x01\x03i0 a\no0 y\n".to_vec()));
    imports(("c.aig", &["import", "c.aig"]), aiger, |it, _, bytes| it.aiger(bytes));
}
