"""List the names of the months in the main European languages."""

_LANGUAGES = (
    "january february march april may june july august september october november december",
    "januar/jänner februar/feber märz/maerz/mrz april mai juni juli august september oktober "
    "november dezember",
    "janvier février/fevrier mars avril mai juin juillet août/aout septembre octobre novembre "
    "décembre/decembre",
    "enero febrero marzo abril mayo junio julio agosto septiembre/setiembre octubre noviembre "
    "diciembre",
    "janeiro fevereiro março/marco abril maio junho julho agosto setembro outubro novembro "
    "dezembro",
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "januari februari maart/mrt april mei juni juli augustus september oktober november december",
    "januari februari marts april maj juni juli augusti september oktober november desember",
    "styczeń/stycznia luty/lutego marzec/marca kwiecień/kwietnia maja czerwiec/czerwca "
    "lipiec/lipca sierpień/sierpnia wrzesień/września października listopada grudzień/grudnia",
    "январь/января февраль/февраля марта апрель/апреля май/мая июнь/июня июль/июля августа "
    "сентябрь/сентября октябрь/октября ноябрь/ноября декабрь/декабря",
)

MONTHS = {
    name[:length]: number
    for language in _LANGUAGES
    for number, spellings in enumerate(language.split(), 1)
    for name in spellings.split("/")
    for length in range(3, len(name) + 1)
}
"""The number of each month by its name in lower case, whole or cut to three letters or more."""
del MONTHS["jui"]  # it starts both juin and juillet
