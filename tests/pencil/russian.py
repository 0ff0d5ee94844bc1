"""The Russian that the pencil reader understands. *Italics* and #bold numbers are marked."""

from pencil import groups, heroes
from pencil.grammar import Grammar

PHRASES = """
sentence:
    {actions}
    {lead}, {actions} => when
    {lead}, — то {actions} => when
    {otherwise} {actions} => when
    {lead}: => passage
    {otherwise}: => passage
    если {box} пуста, отметьте её => tick
    если {box} пуста, отметьте её и {actions} => tick
    если {box} пуста, отметьте её и прочтите этот отрывок: => tick-passage
    если {box} пуста: => empty-passage
    пока {condition}, повторяйте этот отрывок: => loop
    в любом случае читайте дальше => nothing
    вернувшись, читайте дальше с этого места => nothing
    теперь вернитесь к параграфу {paragraph} и читайте с того места, где остановились => aside-over
    прежние варианты после этого недоступны => close
    затем выберите что-нибудь ещё => choose-again
    остальные варианты в этом параграфе по-прежнему доступны => choose-again
    затем выбирайте снова; это действие можно повторять => may-repeat
    вы победили => end victory
    вы погибли => end death
    вы погибли, и ничто не вернёт вас к жизни => end death
    конец => end end
otherwise:
    в противном случае => otherwise
lead:
    если {condition} => if
    если ещё до выбора {condition} => if
    иначе, если {condition} => else-if
    иначе, если ещё до выбора {condition} => else-if
    если нет => else
    если ничего из этого не подходит => else
    если {box} уже была отмечена => was-ticked
    если вы не выбираете ничего из предложенного выше => no-choice
box:
    клетка у номера параграфа => box
    клетка {letter} у номера параграфа => box
option:
    {head} => option
    {head}: => option
    {head} — {actions} => option
head:
    {words} => head
    {words} ({notes}) => head
actions:
    {action}
    {action}, затем {actions} => both
action:
    {steps} => work-out
    {change} => change
    {change} ({notes}) => change
    обозначьте результат словом *{label}* => name-result
    перейдите к параграфу {paragraph} => turn
    {aside} => aside
    {aside} (обозначенные результаты остаются в силе) => aside keeping
    перейдите к параграфу {paragraph} (обозначенные результаты остаются в силе) => turn-keeping
    запишите номер этого параграфа и перейдите к параграфу {paragraph} => detour
    вернитесь к параграфу, номер которого записали последним, и вычеркните этот номер => return
    отметьте клетку и читайте дальше => tick-now
    отметьте клетку у номера параграфа => tick-next
    отметьте первую пустую клетку у номера параграфа => tick-next
    читайте дальше => nothing
    читайте дальше после таблицы => nothing
    делать ничего не нужно => nothing
aside:
    прочтите параграф {paragraph} и вернитесь сюда
    прочтите параграф {paragraph}, вернитесь сюда и пропустите остальные случаи
others:
    или {instead}, если {inner} => case
    или {instead}, если {inner}; {later} => case
later:
    иначе {instead}, если {inner} => case
    иначе {instead}, если {inner}; {later} => case
instead:
    {operand}
    {dice}
change:
    запишите кодовое слово {italics} => mark
    запишите кодовые слова {italics} => mark
    вычеркните кодовое слово {italics} => erase
    вычеркните кодовые слова {italics} => erase
    отметьте на листе: {label} => flag
    запишите: {goods} => gain
    получите: {goods} => gain
    вычеркните: {goods} => lose
    увеличьте {entry} на {amount} => add-to
    уменьшите {entry} на {amount} => subtract-from
    прибавьте единицу к числу рядом со словом *{label}* => add-one
    у вас больше нет {label} => erase
    вычеркните все предметы «{label}» => erase
    уменьшите {entry} до 0 => erase
    теперь у вас {number} {label} => now
    замените {entry} на {amount} => set
    теперь {entry} составляет столько же, сколько {value} => set
    умножьте {entry} на {value} => scale *
    разделите {entry} на {value} с округлением вниз => scale /
amount:
    {value}
    полученное число => result
goods:
    {label} => one
    {number} {label} => count
    {label} ({number} шт.) => pieces
    {label} −{number} => pieces
    {goods} ({others}) => varied
    {number}–{number} {label} => rolled
italics:
    *{label}*
    *{label}*, {italics} => list
    *{label}* и *{label}* => list
notes:
    {note}
    {note}; {notes} => list
note:
    {steps} => work-out
    итог не может быть {limits} => reminder
    {label} {bonus} => reminder
    результат меньше нуля считайте нулём => not-negative
    число меньше нуля остаётся прежним => stays
    только один раз — отметьте клетку => nothing
    только если {condition} => only-if
    только если выпало {scores} => only-scores
    только если ни одно из условий выше не выполнено => only-else
    тогда этот выбор обязателен => must
    плата: {goods} => pay
    плата: уменьшите {entry} на {value} => pay-from
sheet:
    перед началом игры {steps} => start
    не может быть {limits} => limits
limits:
    {limit}
    {limit} или {limit} => list
limit:
    ниже {number} => min
    выше {number} => max
    ниже, чем {value} => min
    выше, чем {value} => max
    ниже начального значения => min start
    выше начального значения => max start
scores:
    иначе => any
    {score}
    {score}, {scores} => list
score:
    {number} => between
    {number}–{number} => between
    от {number} до {number} => between
    {number} или меньше => up-to
    {number} или больше => from
steps:
    бросьте {dice}
    бросьте {dice} ({others}) => usually
    возьмите {value}
    {steps}, {step} => step
    {steps} и {step} => step
step:
    прибавьте {term} => +
    вычтите {term} => -
    умножьте на {term} => *
    разделите на {term} (с округлением вниз) => /
term:
    {operand}
    {operand} ({others}) => usually
    {operand}, если {inner} => only
    {operand} (только если {inner}) => only
turns:
    {operand}, если {inner}, иначе {value} => either
    {operand}, если {inner}, иначе {turns} => either
dice:
    {spelt} кубик => dice
    {spelt} кубика => dice
    {spelt} {number}-гранный кубик => dice
    {spelt} {number}-гранных кубика => dice
    столько кубиков, сколько составляет {operand} => dice
    столько {number}-гранных кубиков, сколько составляет {operand} => sided
value:
    {sum}
    {operand} ({others}) => usually
    меньшее из двух чисел ({operand} и {operand}) => min
    большее из двух чисел ({operand} и {operand}) => max
    меньший из двух бросков (каждый раз {dice}) => twice min
    больший из двух бросков (каждый раз {dice}) => twice max
    {operand} × {operand} => *
    {operand} ÷ {operand} (с округлением вниз) => /
sum:
    {operand}
    {sum} плюс {operand} => +
    {sum} минус {operand} => -
operand:
    {number}
    {entry}
    результат броска ({dice})
    ({value})
    ({turns})
    число отмеченных клеток у номера параграфа => ticks
entry:
    параметр «{label}» => entry
    число {label} => entry
    число предметов «{label}» => entry
    число рядом со словом *{label}* => entry
    число *{label}* => named
condition:
    {plain}
    {all}: {parts} => whole
inner:
    {plain}
    {all} [{parts}] => whole
all:
    выполнены оба условия => and
    выполнены все условия => and
    выполнено хотя бы одно из условий => or
parts:
    ({letter}) {inner} => part
    ({letter}) {inner}; {parts} => part
plain:
    {fact}
    {fact} и {fact} => and
    {fact} или {fact} => or
    {fact}, и {ands} => and
    {fact}, или {ors} => or
    у вас есть кодовые слова {italics} => has-all
    у вас есть хотя бы одно из кодовых слов {italics} => has-any
    у вас нет ни одного из кодовых слов {italics} => has-none
ands:
    {fact}
    {fact}, и {ands} => and
ors:
    {fact}
    {fact}, или {ors} => or
fact:
    клетка у номера параграфа ещё не отмечена => row = 0
    клетка у номера параграфа отмечена => row = all
    все клетки у номера параграфа пусты => row = 0
    все клетки у номера параграфа отмечены => row = all
    у номера параграфа отмечена хотя бы одна клетка => row > 0
    у номера параграфа осталась пустая клетка => row < all
    у номера параграфа отмечена ровно {number} клетка => row =
    у номера параграфа отмечены ровно {number} клетки => row =
    у вас есть кодовое слово *{label}* => has-any
    у вас нет кодового слова *{label}* => has-none
    у вас есть {label} => has-any
    у вас есть отметка «{label}» => has-any
    у вас нет отметки «{label}» => has-none
    у вас нет предмета «{label}» => has-none
    у вас нет {label} => has-none
    у вас ровно {number} {label} => owns =
    у вас есть хотя бы {number} {label} => owns >=
    {value} составляет ровно {value} => compare =
    {value} составляет столько же, сколько {value} => compare =
    {value} отличается от {value} => compare !=
    {value} составляет не столько же, сколько {value} => compare !=
    {value} меньше {number} => compare <
    {value} меньше, чем {value} => compare <
    {value} не больше {number} => compare <=
    {value} не больше, чем {value} => compare <=
    {value} больше {number} => compare >
    {value} больше, чем {value} => compare >
    {value} не меньше {number} => compare >=
    {value} не меньше, чем {value} => compare >=
"""

CONVENTIONS = {
    "start": r"Начните с параграфа #(\d+)",
    "dice": "шестигранные, если не сказано иное. Бросая несколько, складывайте",
    "floor": "отнимите сколько есть. Числа не опускаются ниже нуля, если на листе не указано",
    "limits": "если предел сдвинулся и число оказалось за ним, исправьте число",
    "flags": "либо есть, либо нет: дважды их не записывают",
    "results": "только в этом параграфе и только в это посещение. До того оно означает ноль",
    "choosing": "Выбор делайте в конце параграфа.*остаются доступны, пока не сказано иное",
    "sentences": "принять ли предложение. Когда вы пошли дальше, прежние варианты закрыты",
    "forced": "перейти велено сразу, дальше не читайте и других путей не выбирайте",
    "otherwise": "учитывайте их только до предыдущего такого варианта или слова «иначе»",
    "passages": "Остальные продолжают с того места, где черта кончается",
    "boxes": "Вариант с клеткой доступен, только пока она пуста; выбрав его, отметьте её",
    "rows": "Если пустых не осталось, ничего не отмечайте. Клетка с буквой в их число не входит",
    "loops": "проверяйте это условие перед первым разом и всякий раз, дочитав отрывок",
    "modifiers": "бонус или штраф, не опускаясь ниже нижнего предела. Вот эти записи: (.*)",
    "payments": "можете заплатить полностью. Выбрав его, сразу вычеркните плату",
    "actions": "один раз за посещение, если не сказано, что его можно повторять",
    "conditions": "Любое другое условие проверяйте один раз, дойдя до него",
    "inner-choices": "только о вариантах этого отрывка. Остальные ждут, пока он не кончится",
    "returns": "запомните и место в нём. Вернувшись туда, вы продолжаете то же посещение",
    **groups.CONVENTIONS["ru"],
    **heroes.CONVENTIONS["ru"],
}

RUSSIAN = Grammar(
    PHRASES + groups.RUSSIAN + heroes.RUSSIAN + heroes.BOTH,
    ["один", "два", "три"],
    "(?:[аы]|ов)$",
    CONVENTIONS,
)
