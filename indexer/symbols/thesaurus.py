"""Words that 1C developers use for one another. A line is a group, and a word stands for all its forms."""

_GROUPS = """
получить прочитать читать чтение вернуть узнать извлечь
установить задать поставить назначить присвоить выставить
записать сохранить запись сохранение хранить
создать новый сформировать сгенерировать построить
удалить убрать очистить исключить стереть
добавить дополнить вставить дописать
изменить поменять заменить редактировать
найти поиск искать
проверить проверка контроль валидация
корректный корректность правильный верный валидный допустимый соответствует
показать вывести отобразить сообщить оповестить уведомить
отправить послать отослать передать
загрузить скачать импорт
выгрузить экспорт
запустить выполнить вызвать
остановить отменить прервать завершить
копия копировать скопировать клонировать
преобразовать конвертировать перевести пересчитать привести
разбить разделить разложить разобрать распарсить расщепить
распределить разнести разбить
объединить соединить склеить слить
сравнить сравнение совпадают одинаковые идентичны равны
разность разница отличие различие
вычислить рассчитать посчитать подсчитать расчет
упорядочить сортировать отсортировать сортировка порядок
прикрепить присоединить приложить вложение
заблокировать блокировка запретить запрет закрыть
разрешить разрешение доступ право
упаковать сжать архив zip
зашифровать шифрование
склонять склонение просклонять падеж
печать печатать напечатать распечатать
ждать ожидание подождать пауза задержка
реквизит поле атрибут свойство
отбор фильтр
колонка столбец
строка текст
количество число сколько
дубли дубликаты повторяющиеся повторы
ошибка исключение сбой
сообщение уведомление оповещение предупреждение
письмо почта почтовый email емейл
url ссылка адрес uri
каталог папка директория
картинка изображение фото рисунок
идентификатор guid uuid гуид уид
хеш хэш md5 контрольная
фио фамилия отчество
фон фоновый длительный асинхронно
регламентное расписание
рекурсивно глубокий вложенный
транслитерация транслит латиница
прописью словами
доля пропорционально коэффициент
товар номенклатура
контрагент партнер покупатель поставщик
организация компания фирма юрлицо
сотрудник работник
цена стоимость прайс
валюта доллар евро рубль
администратор админ полноправный
лог журнал протокол
макет шаблон
настройка параметр опция
соответствие словарь
база иб
день дней дня
get read fetch retrieve obtain
set assign put
write save store
create new make generate build
delete remove clear erase drop
add append insert
change update modify edit replace
find search lookup locate
check validate verify
show display
send submit
load download import
unload upload export
run execute start launch
stop cancel abort
copy clone duplicate
convert transform
parse deserialize decode
serialize encode stringify
split divide
join merge combine concatenate
compare equal same identical
calculate compute recalculate
fill populate
resize scale
wait pause sleep delay
attach link
lock block
zip compress archive
attribute field property
filter selection
row line
string text
quantity count
amount sum total
error exception failure
message notification alert warning
email mail letter
folder directory
picture image photo
uuid guid id identifier
hash md5 checksum
ref reference
item product goods
partner customer vendor supplier counterparty
company organization
store warehouse
balance stock remainder
tax vat
settings options preferences
"""
# They shape a question and name nothing. PostgreSQL's stop words are dropped as well.
_FILLERS = """
является нужно нужный нужной нужную надо хочу какой какая какие какое каким свой своего двух двумя одно одну одного
two one several want need way given
"""

GROUPS = [line.split() for line in _GROUPS.strip().splitlines()]
FILLERS = frozenset(_FILLERS.split())
