"""Prose for strings and comments."""

# Long lists of words read better as text.
# ruff: noqa: SIM905

from random import Random

ENGLISH = """
the of and to in is for that with on as by this are from be at or an it model layer input output
batch training weights gradient server request latency accuracy feature vector image label
dataset checkpoint learning rate schedule memory device kernel precision quantized inference
pipeline evaluation baseline tokens encoder decoder attention normalization threshold
configuration default should returns increases measured larger smaller between before after
during
""".split()

# Two, three and four bytes a character, with some ASCII among them.
INTERNATIONAL = """
модель обучение данные слой точность запрос сервер
modèle réseau données précision größe überprüfung
configuración señal 模型 训练 数据集 卷积层 推理 服务器 准确率 モデル
学習率 推論 データ 모델 학습 نموذج بيانات मॉडल प्रशिक्षण
δίκτυο 🙂 🚀 GPU batch 2024
""".split()


def sentence(rng: Random, words: list[str]) -> str:
    return " ".join(rng.choices(words, k=rng.randint(4, 14))).capitalize() + "."
