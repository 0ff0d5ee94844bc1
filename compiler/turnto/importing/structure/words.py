"""The words that stand around a link, and around a number that is none, in English and Russian."""

import re


def _any(words: str) -> str:
    """Each may end in `*` for any ending, and hold `_` for a space."""
    return "(?:" + "|".join(words.split()).replace("*", r"\w*").replace("_", r"\s+") + ")"


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


YEARS = range(1000, 2200)
DASH = "[-‐‑‒–—−―]"
ARROW = rf"(?:{DASH}{{1,3}}>|=>|>>|[→⇒➔➜►▶☞])"

PLACE = _any(
    r"""sections? paragraphs? paras?\.? entry entries references?
    параграф* §§? пар\. секци* эпизод*"""
)
"""Means a numbered paragraph wherever it stands."""
PAGE = _any(
    r"""pages? pg?\. sec\. chapter location passage
    пункт* пп?\. страниц* стр\. глав[аыеу] гл\. раздел[аеу]? абзац* фрагмент* отрыв*"""
)
"""Means one after a sign of a link."""
NUMBERED = _any(r"numbers? no\. № \# номер*")
LESSER_PLACE = f"(?:{PAGE}|{NUMBERED})"
"""Means one after a verb of going."""

TURN = _any("turn turning turns turned flip tum")
"""The last is how a scanner reads the first."""
GO = _any(
    """go going continues resumes return
    returning proceed proceeding continue continuing head heading move
    moving skip jump refer advance back come read reading carry_on resume hurry run flee escape
    press_on start begin (?:take|lead|bring|send)s?_you"""
)
ALONG = _any(
    """back now straight immediately instead on ahead forward forwards over directly at_once again
    quickly then first next right away instantly finally once_more without_delay"""
)
GOING = _any(
    r"""пере(?:ход|й|ш|лист|мест|мещ|нос|нес)* ид(?:и|ите|[её]м|[её]те|[её]шь|ти) иди* пойд* ступа*
    отправ* направ(?:ля|ь|и)* верн(?:и|[её]|у)* возвра* след(?:уй|ова)* прослед* откр(?:ой|ыва|ыть)*
    (?:про)?чита(?:й|ть)* прочти* прочесть обрат(?:и|ь)* обраща* загляни* смотри* посмотри* см\.
    продолж* двига* бегите беги спешите поспеши* прыга* пройд* проход(?:и|ите) листа*
    попад* пожаловать"""
)
BY = _any(
    """уменьш* увелич* сниз* сниж* повы[сш]* пониз* пониж* умнож* (?:раз|по)?дели* возраст* вырас*
    падает упад* упал* сокра* прибав* убав* хватит больше меньше дороже дешевле старше выше ниже
    подним* подня* измен* восстан* ослаб* усил(?:ь|ив|ит)* обмен* замен* улучш* ухудш* делится
    делени*"""
)
"""After these, `на 2` is an amount."""

STAT = _any(
    """skill stamina luck strength health endurance combat defen[cs]e attack rank life magic armou?r
    damage gold provisions fear hp charisma scouting thievery sanctity agility dexterity score level
    initiative speed willpower price cost weight total difficulty
    мастерство выносливость удача ловкость сила здоровье жизнь жизни атака защита урон броня
    обаяние магия мана уровень цена стоимость вес итого инициатива меткость скорость живучесть
    интеллект мудрость харизма честь воля сила_удара сила_мысли лояльность повреждения деньги
    стоит стоят равна равно равен составляет штраф бонус сложность"""
)
UNIT = _any(
    r"""gold silver copper coins? pieces? gp shards? crowns? points? dice die rounds? turns? times
    meals? provisions feet foot yards? miles? met(?:re|er)s? paces steps days? hours? minutes?
    seconds? years? weeks? skill stamina luck endurance health hp damage percent degrees
    золот* серебр* медн* медяк* монет* очк* очок балл* единиц* пункт(?:а|ов) кубик* раунд*
    ход(?:а|ов)? раза? шаг* метр* км мил[ьия]
    дн(?:я|ей) день час* минут* секунд* лет года? недел* штук* шт
    рубл* руб процент* градус* порци* выносливост* мастерств* удач[иа] ловкост* сил[ыа]? жизн*
    здоровья урона? человек* еды"""
)
NEXT_CLAUSE = _any(
    """if and or to but when where instead now for otherwise at immediately unless without then
    again as once after before in with else so only should while straight right whether whichever
    by via
    или либо а и но если иначе чтобы когда где для сразу немедленно снова только при после не
    в_противном в_случае соответственно предварительно"""
)
NUMBERS_IN_WORDS = {
    word: number
    for names in (
        "one two three four five six seven eight nine ten eleven twelve",
        "одну два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать",
    )
    for number, word in enumerate(names.split(), 1)
}
GETTING = _any(
    """find finds contains? holds? sells? costs? carry gain receive
    находи* нашл* наш[её]л получа* леж[иа]т прода* сто[ия]т"""
)
"""After these, `(3)` may count a thing."""
COUNTING = _any(
    """up down from equal count* rise* rose raise* fall* fell drop* reduce* lower* increase* set
    restore* add* amount* comes? came gone close next belongs? dates? back change* reset* limited"""
)
"""After these, `to 12` is an amount."""
MEASURING = _any(
    r"""an? of than by from between under over above below least most plus minus times is are was
    were be only just about exactly another further all your its equals? exceeds? reach*
    add* subtract* deduct* lose* gain* pay roll* throw* thrown scor* pick* have has got get aged?
    step round turn stage phase day year book part volume room floor
    от до из за по чем около более менее больше меньше выше ниже плюс минус равн* всего лишь ещ[её]
    выпа[дл]* выбро* прибав* добав* отним* вычт* вычит* потеря* теря* числ* цифр* сумм* результат*
    будет было стало состав* все уже значени*
    шаг раунд* ход этап* день год* книг* часть том дом квартир* комнат* этаж*"""
)
"""After these, a number with no sign of a link measures or names something."""
OR_MORE = _any(
    """more less fewer higher lower greater above below over under better
    больше меньше более менее выше ниже"""
)
CONDITION = _any("if otherwise else not should если иначе нет да ли либо или случае")
THE_END = pattern(r"^\W*(?:the\s+)?(?:end|game\s+over|конец(?:\s+\w+)?|финал|победа|victory)\W*$")
