from interp_core.foundations.workspace import Workspace
from interp_core.labelling.corrections import (
    Correction,
    save_correction,
)
from tests.support.commands import (
    output,
    run,
)
from tests.support.texts import bank_corpus


def test_doctor_finds_damage_and_clearing_the_cache_spares_what_users_saved(home, tiny, tmp_path):
    output("corpus", "add", "old", bank_corpus(tmp_path))
    save_correction(Workspace.local(), Correction("a", 0, 1, "label"))
    output("map", "bank", "--corpus", "old", "--model", tiny["bpe"])
    output("doctor", "--clear-cache")
    assert not (home / "cache").exists()
    report = run("doctor").stdout
    assert "Your corpus: old" in report
    assert "Corrections: 1" in report
    (path,) = home.glob("corpora/*.sqlite")
    path.write_bytes(path.read_bytes()[:5000])
    outcome = run("doctor")
    assert outcome.returncode == 1
    assert f"damaged. Delete {path}" in outcome.stdout
