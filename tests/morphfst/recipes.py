"""A tiny grammar for each recipe of docs/morphology.md. In their tables, ` : ` stands for a tab."""

AGGLUTINATION = {
    "grammar.toml": """endings_after = ["'", "’"]
        [features]
        "Person[psor]" = ["1", "3"]
        Aorist = ["Ir"]""",
    "letters.tsv": """class : letters
        Back : a ı o u
        Front : e i ö ü
        Vowel : Back Front {A} {I}
        Cons : b c ç d g ğ h k l m n p r s ş t v y z""",
    "paradigms/nouns.tsv": """cell : weight : gloss : ev : Ankara : plural : possessive : case : ki : copula
        like : : : : ev
        word : : : : : : : : ki : i
        tag : : : NOUN : PROPN : : : : ADP : AUX
        requires : : : : : : : : Case=Loc
        then : : : plural : : possessive : case : end 20; ki; copula : end 9; plural
        Number=Sing : 4 : : : : 0
        Number=Plur : : : : : l{A}r
        (empty) : 5 : : : : : 0 : : ki
        Person[psor]=1 : : my : : : : {I}m
        Case=Nom : 5 : : : : : : 0
        Case=Loc : : : : : : : {D}{A}
        Case=Dat : : : : : : : {Y}{A}
        Tense=Past : : : : : : : : : {Y}{D}{I}""",
    "paradigms/verbs.tsv": """cell : yap : voice : polarity : tense
        tag : VERB
        then : voice 1; polarity 9 : voice; polarity 9 : tense
        lemma : 0
        Voice=Cau (Aorist=Ir) : : {D}{I}r unless Voice=Cau; t if Voice=Cau
        Polarity=Pos : : : 0
        Polarity=Neg : : : m{A}
        Mood=Pot Polarity=Neg : : : {Y}{A}m{A} "cannot"
        Tense=Past : : : : {D}{I}
        Aspect=Hab : : : : z if Polarity=Neg
        Aspect=Hab : : : : {A}r if Polarity=Pos Aorist=none; {I}r if Polarity=Pos Aorist=Ir""",
    "rules.tsv": """rule : from : to : context : only in
        buffer : {Y} : y : Vowel + _
        no buffer : {Y} : 0
        no vowel : {I} : 0 : Vowel + _ Cons
        devoicing : {D} : t : ç|h|k|p|s|ş|t + _
        voicing : {D} : d
        softening : p : b : _ + Vowel : soft
        back : {A} : a : Back Cons|+|{I}* _
        front : {A} : e
        u : {I} : u : o|u Cons|+* _
        ü : {I} : ü : ö|ü Cons|+* _
        ı : {I} : ı : a|ı Cons|+* _
        i : {I} : i""",
    "lexicon.tsv": """lemma : paradigm : marks : features : exceptions : gloss
        ev : ev : : : : house
        kitap : ev : soft
        Ankara : Ankara
        ben : ev : : PRON Number=Sing : Case=Dat Person[psor]=none: bana
        yap : yap : : : : do
        al : yap : : (Aorist=Ir)""",
    "words.tsv": "form : tag\nki : SCONJ",
    "shapes.tsv": r"""pattern : tag : paradigm : sounds like
        \d*[27] : NUM NumType=Card : ev : iki
        \d*[35] : NUM NumType=Card : ev : üç; beş
        [A-Z]{2,} : PROPN Abbr=Yes : ev : pe""",
    "tests.tsv": """lemma : cells : forms
        ev : Number=Sing/Plur Case=Nom/Loc : ev evde evler evlerde
        : Case=Loc Number=Sing + AUX : evdeydi
        kitap : Number=Sing Case=Dat/Loc : kitaba/*kitapa kitapta
        yap : Aspect=Hab Polarity=Pos : yapar/*yapır
        Ankara : Number=Sing Case=Dat : Ankara'ya
        2002 : Number=Sing Case=Loc : 2002'de""",
}
PREFIXES = {
    "grammar.toml": "",
    "letters.tsv": "class : letters\nVowel : a e i o u\nCons : b d h k l m n p s t w",
    "paradigms/verbs.tsv": """cell : soma : negation : subject : tense
        tag : VERB
        before : negation ~ subject ~ tense
        lemma : a
        Mood=Ind : a unless Polarity=Neg Tense=Pres; i if Polarity=Neg Tense=Pres
        Polarity=Pos : : 0
        Polarity=Neg : : ha
        Person=1 Number=Plur : : : tu
        Person=3 Number=Plur : : : wa~
        Tense=Fut : : : : ta
        Tense=Pres : : : : na if Polarity=Pos; 0 if Polarity=Neg""",
    "lexicon.tsv": "lemma : paradigm : gloss\nsoma : soma : read",
}
LEMMA_AFFIXES = {
    "grammar.toml": "",
    "letters.tsv": "class : letters\nVowel : a e ė i o\nCons : b d k m n r s t",
    "paradigms/verbs.tsv": """cell : dirbti : namas : negation : reflexive : action noun
        like : : : : : namas
        tag : VERB : NOUN
        before : negation
        in lemma : : : yes : s
        new lemma : : : : : as
        stem present : 0
        stem past : 0
        VerbForm=Inf : ti > end | reflexive
        Tense=Pres : [present]a > end | reflexive
        Tense=Past : [past]o > end | reflexive
        VerbForm=Vnoun : [past]im > action noun
        Case=Nom : : as
        Case=Gen : : o
        Polarity=Pos : : : 0
        Polarity=Neg : : : ne
        Reflex=Yes : : : : s if VerbForm=Inf; si unless VerbForm=Inf""",
    "lexicon.tsv": "lemma : paradigm : stems\ndirbti : dirbti\nkirsti : dirbti : present: kert; past: kirt",
}
STEMS = {
    "grammar.toml": "",
    "letters.tsv": "class : letters\nVowel : a ā e ē i ī o ō u\nCons : c d g l m n p r s t v x",
    "paradigms/verbs.tsv": """cell : amō : regō : perfect endings
        like : : amō
        tag : VERB
        prior : 3
        stem perfect : āv : s
        stem supine : āt : t
        Tense=Pres Person=1 : ō : : none
        Tense=Past : [perfect] > perfect endings
        VerbForm=Sup : [supine]um
        Person=1 : : : ī
        Person=3 : : : it""",
    "rules.tsv": "rule : from : to : context\nx : g+s : x\ndevoicing : g : c : _ + t",
    "lexicon.tsv": """lemma : paradigm : stems
        amō : amō
        regō : regō
        cadō : regō : perfect: cecid; supine: cās
        legō : regō : perfect: lēg""",
}
GERMAN = {
    "grammar.toml": '[features]\nBound = ["Yes"]',
    "letters.tsv": "class : letters\nVowel : a e i o u ü\nCons : b c f g h l m n r s t w z",
    "paradigms/words.tsv": """cell : machen : Tür : Schule
        like : : : Tür
        tag : VERB : NOUN
        capital : : yes
        separable : auf; an
        VerbForm=Inf : en
        VerbForm=Part : ge~t
        Number=Sing : : 0 : e
        Number=Plur : : en
        (Bound=Yes) : : : 0""",
    "lexicon.tsv": """lemma : paradigm : stem : features
        machen : machen
        aufmachen : machen
        anlachen : machen : an~lach
        angeln : machen : angel
        Tür : Tür : : Gender=Fem
        Haus : Tür : : Gender=Neut Number=Sing
        Arbeit : Tür : : Gender=Fem
        Zeit : Tür : : Gender=Fem
        Schule : Schule : : Gender=Fem""",
    "compounds.tsv": """first : joint : last
        NOUN Number=Sing : 0; s : NOUN
        NOUN Bound=Yes : 0 : NOUN""",
}
ROOTS = {
    "grammar.toml": "",
    "letters.tsv": "class : letters\nVowel : a i u\nCons : b d k l m r s sh t y",
    "paradigms/verbs.tsv": """cell : kataba : person
        tag : VERB
        Aspect=Perf : 1a2a3 > person
        Aspect=Imp Gender=Masc : ya~12u3+u
        Aspect=Perf Voice=Cau : 1a22a3 > person
        Gender=Masc : : a
        Gender=Fem : : at""",
    "lexicon.tsv": "lemma : paradigm\nkataba : kataba\nshakara : kataba",
}
REDUPLICATION = {
    "grammar.toml": "",
    "letters.tsv": "class : letters\nVowel : a i u\nCons : b k l m n ng s t",
    "paradigms/verbs.tsv": """cell : sulat
        tag : VERB
        VerbForm=Inf : 0
        Aspect=Prosp : {R}~
        Aspect=Imp : {um}{R}~""",
    "rules.tsv": """rule : from : to : context : example
        reduplication : {R} : copy : _ ~ [Cons? Vowel] : {R}~sulat+ > susulat
        infix : 0 : um : {um} Cons? _ Vowel""",
    "lexicon.tsv": "lemma : paradigm\nsulat : sulat\nngiti : sulat\nalis : sulat",
}
DOUBLING = {
    "grammar.toml": "",
    "letters.tsv": "class : letters\nVowel : a u\nCons : b h k m n r y",
    "paradigms/nouns.tsv": """cell : buku : nya
        word : : dia
        tag : NOUN Number=Sing : PRON
        then : end; nya
        Person=3 : : nya""",
    "lexicon.tsv": "lemma : paradigm\nbuku : buku\nrumah : buku",
    "compounds.tsv": "first : joint : last : features\ncopy : - : NOUN : Number=Plur",
}
BOTH_HALVES = {
    "grammar.toml": "",
    "letters.tsv": "class : letters\nVowel : a e o u\nCons : c d f l m r s t v",
    "paradigms/nouns.tsv": """cell : couve : flor
        tag : NOUN : NOUN
        tails : Vowel : r
        Number=Sing : 0 : 0
        Number=Plur : s : es""",
    "lexicon.tsv": """lemma : paradigm : features
        couve : couve : Gender=Fem
        estrela : couve : Gender=Fem
        flor : flor : Gender=Fem
        mar : flor : Gender=Masc""",
    "compounds.tsv": """first : joint : last : head : agree
        NOUN : - : NOUN : first : Number
        NOUN : -do- : NOUN Number=Sing : first""",
}
RECIPES = {
    "agglutination": AGGLUTINATION,
    "prefixes": PREFIXES,
    "lemma-affixes": LEMMA_AFFIXES,
    "stems": STEMS,
    "german": GERMAN,
    "roots": ROOTS,
    "reduplication": REDUPLICATION,
    "doubling": DOUBLING,
    "both-halves": BOTH_HALVES,
}
