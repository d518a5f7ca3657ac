"""Lists of function words: NLTK's, and short ones for three languages that it lacks."""

from functools import lru_cache
from pathlib import Path

from interp_core.wordnet.dictionary import WordNet

_LISTED = (
    "ar:arabic da:danish nl:dutch en:english fi:finnish fr:french de:german hu:hungarian "
    "it:italian no:norwegian pt:portuguese ro:romanian ru:russian es:spanish sv:swedish "
    "tr:turkish el:greek az:azerbaijani"
)
_STOPWORD_FILES = dict(pair.split(":") for pair in _LISTED.split())
# Without spaces, a particle often shares its word piece, and so its vector, with a content word.
_PARTICLE_LISTS = {
    "ja": "は が を に の で と も へ や か から まで より ので けど だ です でした ます ました "
    "た て てい ている ない な ね よ れ られ さん たち など この その あの という について では",
    "zh": "的 了 着 过 吗 呢 吧 啊 们 和 与 或 把 被 在 从 对 这 那 我 你 他 她 它 个 里 之",
    "th": "ใน ของ และ ที่ กับ จะ ก็ แต่ หรือ ว่า จาก เพื่อ โดย นี้ นั้น ฉัน เขา เรา ครับ ค่ะ",
}
PARTICLES = {lang: frozenset(words.split()) for lang, words in _PARTICLE_LISTS.items()}


@lru_cache(maxsize=32)
def _read(path: Path) -> frozenset[str]:
    return frozenset(path.read_text("utf-8").split()) if path.exists() else frozenset()


def function_words(lang: str, wordnet: WordNet | None) -> frozenset[str]:
    """A language's function words. NLTK's lists come with the dictionary."""
    folder = wordnet.files.function_words if wordnet else None
    if folder and lang in _STOPWORD_FILES:
        return _read(folder / _STOPWORD_FILES[lang])
    return PARTICLES.get(lang, frozenset())
