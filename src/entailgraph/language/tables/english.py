"""English, for parsers with the ClearNLP labels."""

from entailgraph.language.tables.table import LanguageTable, pairs, words

ENGLISH = LanguageTable(
    code="en",
    name="English",
    roles=pairs(
        """nsubj=subject nsubjpass=subject csubj=subject expl=subject dobj=object dative=object
        attr=predicate acomp=predicate oprd=predicate xcomp=infinitive ccomp=clause prep=phrase
        pobj=inner pcomp=inner advmod=adverb npadvmod=measure amod=adjective compound=compound
        nmod=compound nummod=number appos=apposition det=determiner poss=determiner
        predet=determiner aux=auxiliary auxpass=auxiliary neg=negation mark=marker advcl=adjunct
        relcl=relative acl=relative conj=conjunct cc=coordinator preconj=coordinator
        parataxis=aside punct=punctuation"""
    ),
    spellings=pairs(
        """u=you ur=your pls=please plz=please w/=with w/o=without b/c=because bc=because
        cuz=because ppl=people svc=service thx=thanks tmrw=tomorrow im=I'm ive=I've cant=can't
        dont=don't doesnt=doesn't didnt=didn't wont=won't isnt=isn't wasnt=wasn't havent=haven't
        hasnt=hasn't theres=there's whats=what's thats=that's wouldnt=wouldn't
        couldnt=couldn't arent=aren't"""
    ),
    abbreviations=words("mr mrs ms dr st vs e.g i.e approx a.m p.m u.s u.k ref tel incl"),
    courtesy=r"""
        (hi|hello|hey|dear|good\ (morning|afternoon|evening|day)|greetings)
            (\ (there|all|guys|team|sirs?|or|and|madam|customer|service|services|care|support))*
        |(hi|hello|dear)\ ((mr|mrs|ms|dr)\ )?\w+|dear\ (mr|mrs|ms|dr)(\ \w+){1,2}
        |to\ whom\ it\ may\ concern
        |(many\ |no\ )?(thanks|thank\ you|cheers)(\ (so|very)\ much|\ a\ lot|\ again|\ anyway)?
            (\ in\ advance|\ for\ (your|the)\ (help|time|attention|reply|response))?
        |((with\ )?(kind|best|warm|kindest)\ )?(regards|wishes)|(all\ the\ )?best
        |(yours\ )?(sincerely|faithfully|truly)(\ yours)?|(good)?bye|have\ a\ \w+\ day
        |(i\ )?look(ing)?\ forward\ to\ (hearing\ from\ you|your\ (reply|response))(\ soon)?
        |sent\ from\ my\ \w+|n\ ?a|none|nil|null|nan|no|nope|yes|ok|okay|idk|test|not\ applicable
        |nothing(\ (else|really|much|more|to\ (add|say|report)|comes\ to\ mind|in\ particular))*
        |no\ (further\ |other\ )?(comments?|suggestions?|idea|opinion|answer)|not\ (sure|really)
        |(i\ )?(don\ t|do\ not)\ know|(see|as)\ above""",
    point_nouns=words(
        """thing things point points issue issues problem problems complaint complaints comment
        comments question questions remark remarks note notes concern concerns suggestion
        suggestions observation observations gripe gripes niggle niggles matter matters feedback"""
    ),
    counts=words(
        """a an one two three four five six couple few some several another first second third next
        last final following"""
    ),
    announcing=words(
        """i we ve d m s have had got there here is are was were the my our these this of more
        other further additional just only still now else small little minor quick main big major
        brief number list to want wanted would like mention add raise report share say make ask
        point out improve that me us you for from bother bothers bothered annoy annoys annoyed went
        wrong noticed as follows today please"""
    ),
    openers=words(
        """and but also so then however plus well oh ok okay yes yeah hi hello hey wow ugh btw lol
        anyway besides otherwise although though yet overall finally firstly secondly
        unfortunately sadly honestly frankly seriously basically actually rt"""
    ),
    subordinators=words(
        """if when whenever while because since as although though unless until after before that
        which who whose where whether especially including except like such despite even or nor"""
    ),
    reporting=words("think feel believe find say notice guess reckon mention"),
    anaphors=words("it them"),
    disjunctions=words("or nor"),
    contrasts=words("but yet"),
    singulars=pairs("are=is were=was have=has do=does need=needs"),
    negations=words(
        "not n't no never none nobody nothing nowhere neither nor without cannot zero noone"
    ),
    downward=words(
        """few fewer less hardly barely scarcely rarely seldom only lack lacking unable impossible
        fail refuse deny doubt forget stop prevent avoid ban forbid prohibit if unless whether
        than except any anyone anything ever most exactly insufficient absence shortage"""
    ),
    universals=words("all every each everyone everybody everything whoever whatever both"),
    definites=words("the my our your this that these those his her their its"),
    intensifiers=words(
        """very really extremely incredibly terribly awfully absolutely totally completely utterly
        quite rather pretty fairly somewhat slightly so super highly truly seriously ridiculously
        way far much bit little lot particularly especially simply just definitely entirely even
        greatly"""
    ),
    degree_ending="ly",
    qualifiers=words(
        """mostly partly partially supposedly allegedly apparently seemingly possibly probably
        potentially reportedly likely overly excessively insufficiently poorly badly falsely wrongly
        incorrectly relatively comparatively formerly previously virtually practically
        unnecessarily ostensibly theoretically inadequately superficially nominally"""
    ),
    asides=words(
        """still again also unfortunately sadly honestly frankly actually currently now today
        yesterday tonight obviously clearly literally please already"""
    ),
    adverbs=words(
        """always often constantly frequently regularly repeatedly continually sometimes usually
        occasionally generally recently lately finally twice here onboard online overnight
        suddenly immediately consistently certainly"""
    ),
    prepositions=words("in on at during inside aboard onboard near throughout via across for"),
    place_prepositions=words("under above below behind beside outside opposite around along"),
    time_prepositions=words("since after before over within until"),
    time_nouns=words(
        """second minute min mins hour hr hrs day week month year night morning afternoon evening
        weekend weekday time summer winter today yesterday monday tuesday wednesday thursday
        friday saturday sunday age"""
    ),
    fixed_phrases=words(
        """on_hold on_time in_time in_line in_advance in_touch in_stock in_need in_charge at_all
        at_least at_most at_fault on_purpose in_order on_strike in_trouble in_use in_vain
        depend_on rely_on count_on insist_on focus_on work_on spend_on look_at laugh_at yell_at
        shout_at believe_in result_in interested_in
        shame_on update_on information_on
        increase_in improvement_in reduction_in difference_in hang_on in_terms wait_for ask_for
        look_for pay_for charge_for thank_for thanks_for need_for room_for much_for apply_for
        hope_for responsible_for reason_for excuse_for care_for sorry_for for_sure for_free
        good_for time_for request_for search_for"""
    ),
    needy_verbs=words(
        "be get put go come stay sit stand live keep leave seem look feel become remain end run"
    ),
    adjunct_markers=words("because when while after since whenever"),
    essential_adjectives=words(
        """fake false counterfeit former alleged supposed so-called potential possible apparent
        imaginary artificial pretend would-be fictional virtual wrong other same only first last
        next more many much few little less enough several such own whole main real actual
        free extra missing due"""
    ),
)
