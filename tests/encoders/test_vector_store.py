from interp_core.encoders.models import fetch_model
from interp_core.encoders.vector_store import EncodingPlan
from interp_core.foundations.passages import Passage, Target


def test_encoding_resumes_past_whole_shards_and_redoes_a_torn_one(tiny):
    passages = [Passage(f"bank {n}", (Target(0, 4),)) for n in range(2100)]
    store = EncodingPlan(fetch_model(tiny["bpe"])).encode("test", passages)
    before, heard = store.pooled([3]), []
    store.shards[1].write_bytes(store.shards[1].read_bytes()[:999])
    assert (
        EncodingPlan(fetch_model(tiny["bpe"])).encode("test", passages, heard.append).pooled([3])
        == before
    ).all()
    assert heard[0].done == min(progress.done for progress in heard) == 1100
