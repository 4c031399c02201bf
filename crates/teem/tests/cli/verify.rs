//! `teem verify`. No shipped backend differs, so the report of a difference is tested beside its
//! code, with a faulty engine.

use serde_json::json;

use crate::harness::*;

#[test]
fn it_compares_plain_with_three_cpus_and_the_gpu() {
    let sandbox = Sandbox::new();
    let result = sandbox.json("verify farm.toml --ticks 30");
    let adapter = result["adapter"].as_str().unwrap();
    let gpu = format!("gpu ({adapter})");
    let expected = json!({
        "scene": "farm", "seed": 3, "tick": 30,
        "backends": ["plain", "cpu (1 thread)", "cpu (2 threads)", "cpu (7 threads)", gpu],
        "gpu_checked": true, "adapter": adapter,
        "hash": hex(&sandbox.farm_at(30)), "difference": null,
    });
    assert_eq!(result, expected);
}

#[test]
fn it_takes_a_save_overrides_and_one_backend() {
    let sandbox = Sandbox::new();
    sandbox.json("run farm.toml --ticks 7 --save s.teem");
    for ticks in [0, 9] {
        let arguments = format!("s.teem --ticks {ticks} --seed 8 --set fields.home.fade=0.1");
        let hash = sandbox.json(&format!("run {arguments}"))["hash"].as_str().unwrap().to_owned();
        assert_eq!(
            sandbox.teem(&format!("verify {arguments} --backend cpu --threads 3")).succeeded(),
            format!("farm: plain, cpu (3 threads) agree for {ticks} ticks\nhash {hash}\n")
        );
    }
    sandbox.teem("verify farm.toml --backend plain").failed(2, &["--backend"]);
}

#[test]
fn without_a_gpu_it_says_so_in_both_places() {
    let sandbox = Sandbox::new();
    let outcome = sandbox.teem_without_gpu("verify farm.toml --ticks 3");
    assert_mentions(outcome.succeeded(), &["agree for 3 ticks", "the GPU was not checked"]);
    assert_mentions(&outcome.stderr, &["warning: the GPU is not checked", "no GPU"]);
    let result = sandbox.teem_without_gpu("verify farm.toml --ticks 3 --json").json();
    assert_eq!(result["gpu_checked"], false);
    assert_eq!(result["backends"].as_array().unwrap().len(), 4);
    sandbox.teem_without_gpu("verify farm.toml --backend gpu").failed(1, &["no GPU"]);
}
