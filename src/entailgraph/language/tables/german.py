"""German, for parsers with the TIGER labels."""

from entailgraph.language.tables.table import LanguageTable, pairs, words

GERMAN = LanguageTable(
    code="de",
    name="German",
    roles=pairs(
        """sb=subject ep=subject oa=object da=object og=object pd=predicate oc=clause mo=adverb
        mnr=phrase nk=inner app=apposition ng=negation cp=marker rc=relative cj=conjunct
        cd=coordinator par=aside punct=punctuation"""
    ),
    spellings=pairs("nich=nicht net=nicht nix=nichts vllt=vielleicht"),
    abbreviations=words("z.b bzw ca usw nr dr hr fr ggf evtl inkl d.h u.a bzgl str tel min std"),
    courtesy=r"""
        (hallo|hi|moin|servus|guten\ (morgen|tag|abend)|grüß\ gott)(\ (zusammen|liebes|\w*team))*
        |sehr\ geehrte[rs]?(\ \w+){1,4}|(hallo|liebe[rs]?)\ (herr\ |frau\ )?\w+(\ team)?
        |((vielen|besten|herzlichen)\ dank|danke(\ ?schön|\ sehr)?)
            (\ (schon\ mal|im\ voraus|für\ (ihre|die|eure)\ (hilfe|mühe|antwort|bemühungen)))*
        |(mit\ )?((freundliche|beste|viele|liebe|herzliche|schöne)[nm]?\ )?gr[uü](ß|ss)(en?)?
        |mfg|lg|vg|tschüss|auf\ wieder(sehen|hören)|hochachtungsvoll|k\ ?a|n\ ?a|nein|ja|ok|test
        |nichts(\ (weiter|hinzuzufügen|besonderes))?|keine?|entfällt|siehe\ oben
        |keine?\ (angaben?|ahnung|kommentar|anmerkung(en)?|meinung)|(ich\ )?weiß\ (ich\ )?nicht""",
    point_nouns=words(
        """sache sachen ding dinge punkt punkte problem probleme frage fragen anmerkung anmerkungen
        bemerkung bemerkungen hinweis hinweise anliegen kritikpunkt kritikpunkte beschwerde
        beschwerden kleinigkeit kleinigkeiten vorschlag vorschläge mängel folgendes etwas eins"""
    ),
    counts=words(
        """ein eine einen zwei drei vier fünf sechs paar einige mehrere noch erste erster erstes
        zweite zweiter zweites dritte dritter drittes nächste nächster nächstes letzte letzter
        letztes folgende folgendes weitere weiterer weiteres"""
    ),
    announcing=words(
        """ich wir habe hab haben hätte hätten hatte hatten es gibt gab hier da ist sind wäre wären
        der die das meine mein unsere nur auch dann nun jetzt andere anderes kleine kleiner kleines
        kurze kurz große großes wichtige möchte möchten wollte ansprechen anmerken melden erwähnen
        loswerden mich uns mir stört stören störten gestört aufgefallen dazu zum schluss vorab
        übrigens"""
    ),
    openers=words("und aber doch sondern denn also naja hallo ja ach außerdem zudem leider"),
    subordinators=words(
        """wenn falls weil da dass daß ob obwohl als nachdem bevor seit seitdem bis damit sodass
        während sobald um ohne wie was wo warum welche welcher welches oder besonders"""
    ),
    reporting=words("finden denken glauben meinen feststellen mitteilen sagen"),
    anaphors=words("ihn"),
    disjunctions=words("oder noch"),
    contrasts=words("aber sondern doch"),
    singulars=pairs("sind=ist waren=war haben=hat werden=wird wurden=wurde"),
    negations=words(
        """nicht nie niemals nichts niemand niemanden nirgends nirgendwo kein keine keinen keinem
        keiner keines keinerlei ohne weder"""
    ),
    downward=words(
        """kaum selten wenig wenige weniger nur fehlen fehlt fehlende mangel mangelnde unmöglich
        verweigern ablehnen vergessen verhindern verbieten vermissen falls wenn ob außer
        höchstens"""
    ),
    universals=words("alle allen aller alles jede jeder jedes jeden jedem sämtliche"),
    definites=words(
        """der die das den dem mein meine meinen meinem meiner unser unsere ihr ihre euer eure
        dieser diese dieses"""
    ),
    intensifiers=words(
        """sehr wirklich extrem total völlig absolut ziemlich echt äußerst viel furchtbar
        schrecklich unglaublich wahnsinnig recht etwas ganz einfach komplett deutlich besonders
        richtig super unverschämt"""
    ),
    degree_ending="",
    qualifiers=words(
        """angeblich scheinbar anscheinend vermeintlich vermutlich wahrscheinlich möglich eventuell
        relativ verhältnismäßig halb mäßig bedingt eingeschränkt begrenzt schlecht schwer schwierig
        falsch mangelhaft unzureichend ungenügend unnötig übermäßig übertrieben theoretisch
        praktisch ursprünglich oberflächlich annähernd gleich ähnlich knapp"""
    ),
    asides=words(
        """leider wieder heute gestern jetzt derzeit momentan aktuell auch bitte schon bereits
        nun eigentlich plötzlich erneut"""
    ),
    adverbs=words("immer oft ständig häufig dauernd regelmäßig manchmal meistens hier mehrmals"),
    prepositions=words("in im am an auf bei beim während trotz wegen"),
    place_prepositions=words("unter über vor hinter neben gegenüber für"),
    time_prepositions=words("seit nach vor für über"),
    time_nouns=words(
        """sekunde minute stunde tag woche monat jahr nacht morgen abend wochenende gestern heute
        montag dienstag mittwoch donnerstag freitag samstag sonntag tagen wochen monaten"""
    ),
    fixed_phrases=words(
        """in_ordnung in_betrieb auf_lager in_kraft in_rechnung in_verbindung am_besten im_stich
        warten_auf hoffen_auf bestehen_auf achten_auf verlassen_auf reagieren_auf antworten_auf
        zugreifen_auf zugriff_auf antwort_auf anspruch_auf denken_an liegen_an mangel_an
        fehlen_an mangeln_an auswahl_an interesse_an wenden_an"""
    ),
    needy_verbs=words("sein werden bleiben liegen stehen sitzen kommen gehen stellen legen hängen"),
    adjunct_markers=words("weil da nachdem obwohl seitdem während"),
    essential_adjectives=words(
        """falsch gefälscht angeblich ehemalig vermeintlich scheinbar möglich künstlich unecht
        sogenannt ander anderer gleich einzig erster letzter nächster viel wenig mehr genug eigen
        kostenlos"""
    ),
)
