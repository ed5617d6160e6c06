format: webfoot-rules
version: 1
method: fields
training: {pages: 5, pages_with_records: 5, records: 15}
slots:
  day: {type: text, filled: 15}
  sky: {type: text, filled: 15}
  high: {type: number, filled: 15}
rules:
  slots: [day, sky, high]
  headings: []
  openers: [day]
  lists: []
  one_record: false
  definitions:
  - coverage: 15
    errors: 0
    fields:
    - extract: [day]
      classes: [Day, Time]
      terms: [., '...']
    - extract: [sky]
      classes: [Weather_Condition]
      terms: [.]
    - extract: [high]
      classes: [Maximum, Number, Temperature]
      terms: [.]
    - classes: [Number, Wind]
      terms: [., mph, wind]
  - coverage: 15
    errors: 0
    fields:
    - extract: [day]
      classes: [Day, Time]
      terms: [., '...']
    - extract: [sky]
      classes: [Weather_Condition]
      terms: [.]
    - classes: [Maximum, Number, Temperature]
      terms: [.]
    - classes: [Number, Wind]
      terms: [., mph, wind]
  - coverage: 15
    errors: 0
    fields:
    - extract: [day]
      classes: [Day, Time]
      terms: [., '...']
    - classes: [Weather_Condition]
      terms: [.]
    - extract: [high]
      classes: [Maximum, Number, Temperature]
      terms: [.]
    - classes: [Number, Wind]
      terms: [., mph, wind]
domain:
  delimiters:
  - {level: 3p, start: '^[ \t]*+(?=\p{Lu})(?:\p{L}++[ ''’]){0,3}{Day}[\p{L} ]{0,40}(?:\.\.|:|$)'}
  - {level: 3p, start: '(?<=[^.]\.\s{1,8})(?=\p{Lu}){Weekday}'}
  - {level: 3p, start: '^\.(?=\p{L})'}
  - {level: 4p, end: '^\.[^.\n]++\.{2,}'}
  - {level: 4p, end: '^[ \t]*+(?:\p{L}++[ ''’]){0,3}{Day}[\p{L} ]{0,40}(?:\.{2,}|:)'}
  lexicon:
    Time: {words: morning afternoon evening night midnight noon dawn daybreak dusk sunrise sunset early late later matin matinée
        midi soir soirée nuit minuit aube tôt tard}
    Day: {parent: Time, words: today tonight tomorrow overnight weekend aujourd demain}
    Weekday: {parent: Day, words: monday tuesday wednesday thursday friday saturday sunday lundi mardi mercredi jeudi vendredi
        samedi dimanche}
    Weather_Condition: {words: weather dry fair fine}
    Sky: {parent: Weather_Condition, words: clear clearing clears cloud clouds cloudy cloudiness overcast sun sunny sunshine
        bright dull ciel dégagé dégagement éclaircies ensoleillé soleil nuage nuages nuageux ennuagement couvert}
    Precipitation: {parent: Weather_Condition, words: precipitation précipitations}
    Rain: {parent: Precipitation, words: rain rains rainy raining rainfall drizzle shower showers showery sprinkle sprinkles
        downpour downpours pluie pluies averse averses bruine}
    Snow: {parent: Precipitation, words: snow snowy snowing snowfall flurry flurries blizzard sleet hail pellets wintry neige
        grésil grêle poudrerie verglas}
    Storm: {parent: Precipitation, words: storm storms stormy thunder thundery thunderstorm thunderstorms thundershowers tstorms
        lightning squall squalls hurricane tornado orage orages tempête}
    Obscurity: {parent: Weather_Condition, words: fog foggy mist misty haze hazy smoke smog dust brouillard brume}
    Temperature: {words: temperature temperatures degrees cold colder cool cooler chilly mild milder warm warmer hot frost
        température températures froid doux chaud}
    Maximum: {parent: Temperature, words: high highs max maximum}
    Minimum: {parent: Temperature, words: low lows min minimum}
    Wind: {words: wind winds windy breeze breezy brisk blustery calm gale gust gusts gusty mph knots vent vents rafales}
    Direction: {words: north northeast east southeast south southwest west northwest nord sud ouest}
