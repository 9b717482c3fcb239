"""The words of questions that belong to no domain. All are as `tokens` gives them."""

from entailgraph.language.tables.table import pairs, words

FILLERS = words(
    """a an the this that these those there here it its s d ll m re ve t i me my we us our you your
    he she him her his they them their one ones is are am was were be been being do does did have
    has had having can could will would shall should may might must what whats which who whom whose
    where wheres when how of in on at to for from by with into as and or also too so then if
    any some all anything something anywhere somewhere please thanks thank hi hello hey ok okay
    tell know like want wanna wants love need get got find give list show let look looking go going
    wonder wondering interested out up just exactly really currently available possible sorry
    excuse both either but called named kindly help check think thinking planning plan take
    il lo la gli le l un uno una di del dello della dei degli delle dell al allo alla ai agli alle
    all da dal dallo dalla dai dagli dalle dall nel nello nella nei negli nelle nell su sul sulla
    sull con col per tra fra e ed o oppure ad c ci ce ne mi ti si vi io tu noi voi lui lei suo sua
    che chi cosa cos come com dove dov quando quale qual quali quanto quanti quanta quante sono
    sia era ha ho hanno abbiamo posso puo puoi possiamo potrei potresti potete vorrei voglio
    vorremmo vogliamo piacerebbe sapere sai dire dirmi dimmi dici dammi trovare trovo cerco cercando
    sto andare qualche qualcosa questo questa quello quella quel tutti tutte favore grazie ciao
    salve buongiorno buonasera scusa scusi anche cui viene mostrami elenca ma se
    der die das den dem des ein eine einen einem einer es ich wir mir uns man ist sind war gibt hat
    haben kann koennen moechte will wer wo wann wie welche welcher welches welchen im am auf mit von
    vom zu zum zur fuer bei und oder bitte danke hallo wissen sagen"""
)
NEGATIONS = words(
    """not no non without except excluding besides neither nor isn aren doesn dont don never
    other_than apart_from anything_but senza tranne eccetto escluso esclusi niente nicht kein keine
    keinen ohne ausser"""
)
NOT_KNOWING = words("know remember recall sure so ricordo weiss")
IRREGULAR_VERBS = pairs(
    """wrote=write written=write made=make sang=sing sung=sing began=begin begun=begin ran=run
    sold=sell bought=buy paid=pay built=build won=win taught=teach drew=draw drawn=draw spoke=speak
    spoken=speak held=hold led=lead sent=send lent=lend kept=keep flew=fly seen=see shown=show"""
)
ASKING = words("who where when how chi dove dov quando quanto wer wo wann")
EITHER = words("or o oppure oder")
