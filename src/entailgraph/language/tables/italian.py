"""Italian, for parsers with the Universal Dependencies labels."""

from entailgraph.language.tables.table import LanguageTable, pairs, words

ITALIAN = LanguageTable(
    code="it",
    name="Italian",
    roles=pairs(
        """nsubj=subject nsubj:pass=subject csubj=subject obj=object iobj=object xcomp=infinitive
        ccomp=clause obl=phrase nmod=phrase case=preposition advmod=adverb amod=adjective
        compound=compound flat:name=compound flat=compound nummod=number appos=apposition
        det=determiner det:poss=determiner det:predet=determiner aux=auxiliary aux:pass=auxiliary
        cop=auxiliary mark=marker advcl=adjunct acl:relcl=relative acl=relative conj=conjunct
        cc=coordinator parataxis=aside punct=punctuation"""
    ),
    spellings=pairs(
        """nn=non x=per ke=che cn=con xke=perché xkè=perché xché=perché xchè=perché anke=anche
        cmq=comunque gg=giorni e'=è piu=più piu'=più gia'=già puo'=può perche'=perché pero'=però"""
    ),
    abbreviations=words("sig dott ecc es tel n nr num art cod sig.ra spett c.ca p.s"),
    courtesy=r"""
        (ciao|salve|buon\ ?giorno|buona\ ?sera|buona\ (giornata|serata))(\ a\ (tutti|voi))?
        |(gentil[ei]|gentilissim[oai]|egregio?|spettabile|car[oai])\ (signor\w*|dott\w*|servizio
            \ clienti|assistenza|team|staff|azienda|operatore|direttore)(\ \w+)?
        |(grazie|(vi\ |la\ )?ringrazio)(\ (mille|tante|ancora|in\ anticipo|anticipatamente
            |per\ l\ (attenzione|aiuto)|e\ (cordiali\ |distinti\ )?saluti))*
        |((cordiali|distinti|cari)\ )?saluti|cordialmente|arrivederci|a\ presto|scusate|scusa
        |(resto\ |rimango\ )?in\ attesa\ di\ (un\ )?(vostro\ |cortese\ )*riscontro
        |n\ ?[ad]|no|s[iì]|ok|boh|test|(niente|nulla)(\ da\ (aggiungere|dire|segnalare))?
        |nessun[oa]?(\ (commento|suggerimento|osservazione))?|non\ (lo\ )?so|non\ saprei""",
    point_nouns=words(
        """cosa cose punto punti problema problemi questione questioni domanda domande nota note
        osservazione osservazioni appunto appunti segnalazione segnalazioni reclamo reclami
        lamentela lamentele suggerimento suggerimenti considerazione considerazioni cosetta cosette
        precisazione precisazioni"""
    ),
    counts=words(
        """un una uno due tre quattro cinque paio alcuni alcune qualche diversi diverse primo prima
        secondo seconda terzo terza ultimo ultima altro altra seguente seguenti ecco"""
    ),
    announcing=words(
        """ho abbiamo avrei avuto c ci è sono sarebbero il la le i l miei mie mia mio di da altre
        altri ancora solo anche infine piccolo piccola piccoli piccole breve brevi veloce veloci
        grosso principale principali vorrei volevo devo segnalare segnalo aggiungere aggiungo dire
        fare chiedere migliorare vi che"""
    ),
    openers=words(
        """e ed ma però quindi poi inoltre comunque allora insomma anzi ciao salve scusate
        purtroppo beh mah cioè infatti invece"""
    ),
    subordinators=words(
        """se quando mentre perché perchè poiché siccome che cui dove come nonostante sebbene dopo
        prima senza visto dato finché soprattutto tranne o oppure né"""
    ),
    reporting=words("pensare credere trovare ritenere segnalare notare dire comunicare"),
    anaphors=words("lo la li l' ne"),
    disjunctions=words("o oppure né nè"),
    contrasts=words("ma però"),
    singulars={},
    negations=words(
        "non mai nessun nessuno nessuna niente nulla senza né nè neanche nemmeno neppure no zero"
    ),
    downward=words(
        """poco poca pochi poche meno raramente solo soltanto solamente mancare mancanza mancato
        mancata impossibile impossibilità rifiutare negare dimenticare impedire evitare vietare
        smettere se qualora tranne assenza"""
    ),
    universals=words("tutti tutte tutto ogni ciascun ciascuno qualsiasi qualunque chiunque"),
    definites=words(
        """il lo la l' i gli le mio mia vostro vostra questo questa al alla all' del della dell'
        dal dalla nel nella sul sulla"""
    ),
    intensifiers=words(
        """molto davvero veramente proprio estremamente assolutamente totalmente completamente
        decisamente piuttosto terribilmente incredibilmente così tanto ben alquanto parecchio"""
    ),
    degree_ending="mente",
    qualifiers=words(
        """apparentemente presumibilmente probabilmente possibilmente potenzialmente teoricamente
        parzialmente relativamente scarsamente difficilmente malamente erroneamente falsamente
        insufficientemente eccessivamente inutilmente precedentemente inizialmente virtualmente
        superficialmente minimamente diversamente"""
    ),
    asides=words(
        """purtroppo oggi ieri ora adesso ormai oramai attualmente stamattina
        addirittura pure praticamente sinceramente ovviamente nuovamente"""
    ),
    adverbs=words("sempre spesso continuamente costantemente puntualmente subito qui regolarmente"),
    prepositions=words(
        """in nel nella nello nell' nei negli nelle su sul sulla sullo sull' sui sugli sulle presso
        durante tramite per verso"""
    ),
    place_prepositions=words(
        "a ad al allo alla all' ai agli alle sotto sopra dietro davanti accanto vicino dentro fuori"
    ),
    time_prepositions=words("da dal dalla dall' dallo dai dopo a al alla alle entro fino ad di"),
    time_nouns=words(
        """minuto ora giorno settimana mese anno notte mattina sera ieri oggi stamattina tempo
        volta volte mezzora lunedì
        martedì mercoledì giovedì venerdì sabato domenica gennaio febbraio marzo aprile maggio
        giugno luglio agosto settembre ottobre novembre dicembre giorni mesi ore anni"""
    ),
    fixed_phrases=words(
        """in_ritardo in_attesa in_orario in_tempo in_giro in_grado in_contatto in_funzione
        per_niente per_nulla in_anticipo contare_su in_termini"""
    ),
    needy_verbs=words("essere stare andare venire mettere restare rimanere trovare finire"),
    adjunct_markers=words("perché perchè poiché quando mentre dopo pur per siccome"),
    essential_adjectives=words(
        """falso finto presunto ex contraffatto apparente possibile cosiddetto sbagliato errato
        altro stesso unico solo primo ultimo prossimo molto poco troppo tanto gratuito vero"""
    ),
)
