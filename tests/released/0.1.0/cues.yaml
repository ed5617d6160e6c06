format: webfoot-rules
version: 1
method: values
training: {pages: 5, pages_with_records: 5, records: 15}
slots:
  day: {type: text, filled: 15}
  sky: {type: text, filled: 15}
  high: {type: number, filled: 15}
rules:
  slots:
    day:
      find:
      - units: tokens
        start:
          definitions:
          - weight: 1.0
            covers: 15
            errors: 0
            rules:
            - {share: 0.21, starts_bare_line: true, ends_bare_clause: true}
            - {share: 0.21, starts_bare_field: true, gap: none}
            - {share: 0.2, starts_bare_line: true, word-1: .}
            - {share: 0.15, word+1: '...'}
            - {share: 0.12, shapes: Aa ..}
            - {share: 0.11, shape+1: ..}
          always: [starts_word]
          cues: 0.37
        end:
          definitions:
          - weight: 1.0
            covers: 15
            errors: 0
            rules:
            - {share: 0.27, word+1: '...'}
            - {share: 0.19, shape+1: ..}
            - {share: 0.14, shapes: Aa ..}
            - {share: 0.14, ends_bare_clause: true, gap+2: none}
            - {share: 0.14, starts_bare_field: true}
            - {share: 0.13, starts_bare_line: true}
          always: [ends_word]
          cues: 0.07
        longest: 1
        looks: [letters, no digits, word first]
        vocabulary: {friday: 0.67, saturday: 0.53, today: 0.6, tonight: 0.67}
    sky:
      find:
      - units: tokens
        start:
          definitions:
          - weight: 1.0
            covers: 15
            errors: 0
            rules:
            - {share: 0.29, word-1: '...'}
            - {share: 0.2, shape-1: ..}
            - {share: 0.2, starts_clause: true, gap: none}
            - {share: 0.12, shapes-1: .. Aa}
            - {share: 0.1, word-3: ., starts_bare_clause: true}
            - {share: 0.09, shapes-2: Aa ..}
          always: [starts_word]
          cues: 0.37
        end:
          definitions:
          - weight: 1.0
            covers: 15
            errors: 0
            rules:
            - {share: 0.34, ends_bare_field: true, kind: word}
            - {share: 0.34, ends_bare_clause: true, kind: word}
            - {share: 0.24, word+2: high}
            - {share: 0.07, ends_bare_field: true, gap-1: none}
          - weight: 0.88
            covers: 15
            errors: 0
            rules:
            - {share: 1.0, word+1: ., ends_bare_field: true}
          always: [ends_word]
          cues: 0.07
        longest: 2
        looks: [letters, no digits, word first]
        vocabulary: {clear: 0.53, light: 0.53, mostly: 0.64, patchy: 0.6, sunny: 0.64}
    high:
      find:
      - units: tokens
        start:
          definitions:
          - weight: 1.0
            covers: 15
            errors: 0
            rules:
            - {share: 0.24, kind: number, ends_bare_field: true}
            - {share: 0.2, shapes: 00 .}
            - {share: 0.18, word+2: wind}
            - {share: 0.16, shape: '00', ends_bare_clause: true}
            - {share: 0.13, kind: number, word+1: .}
            - {share: 0.1, clause_first: high, gap+1: none}
          always: [starts_word]
          cues: 0.37
        end:
          definitions:
          - weight: 1.0
            covers: 15
            errors: 0
            rules:
            - {share: 0.33, ends_bare_field: true}
            - {share: 0.33, ends_bare_clause: true}
            - {share: 0.17, word+1: .}
            - {share: 0.17, gap+1: none}
          - weight: 0.88
            covers: 15
            errors: 0
            rules:
            - {share: 1.0, word+1: ., ends_bare_field: true}
          always: [ends_word]
          cues: 0.07
        longest: 1
        looks: [digits, no letters, number first]
        vocabulary: {'0': 0.0}
  records:
    order: [day, sky, high]
    new_record_after:
      high: [day]
    same_record_after:
      day: [sky]
      sky: [high]
    followed_by:
      (page edge): {day: 5}
      day: {sky: 15}
      sky: {high: 15}
      high: {day: 10, (page edge): 5}
  cues:
    day:
      start:
        block_number: {'2': -0.06}
        calendar: {weekday: 0.35}
        calendar-1: {weekday: -0.05}
        calendar-2: {weekday: -0.07}
        clause_first: {clear: -0.05, coastal: -0.12, friday: 0.1, high: -0.14, mostly: -0.11, patchy: -0.08, saturday: 0.07,
          sunny: -0.07, today: 0.21, tonight: 0.17, wind: -0.17}
        clause_first+1: {clear: 0.02, friday: -0.09, high: -0.08, mostly: 0.11, patchy: 0.12, sunny: 0.1, wind: -0.09}
        clause_first-1: {coastal: 0.1, high: -0.11, light: -0.06, mostly: -0.09, patchy: -0.07, saturday: -0.06, sunny: -0.05,
          tonight: -0.08, wind: 0.1}
        clause_has: {'0': -0.13, cloudy: -0.07, coastal: -0.12, forecast: -0.12, friday: 0.12, high: -0.11, light: -0.07,
          mostly: -0.08, mph: -0.13, near: -0.1, patchy: -0.05, saturday: 0.15, sunny: -0.08, today: 0.13, tonight: 0.14,
          wind: -0.12}
        clause_words: {'1': 0.13, '2': -0.08, '3': -0.09}
        ends_bare_clause: {'yes': 0.31}
        ends_bare_field: {'yes': -0.39}
        ends_bare_line: {'yes': -0.29}
        ends_clause: {'yes': -0.4}
        ends_field: {'yes': -0.39}
        ends_line: {'yes': -0.3}
        ends_phrase: {'yes': -0.16}
        ends_word: {'yes': -0.12}
        field_number: {'2': -0.09, '5': -0.08, '8': -0.1}
        gap: {block: -0.22, line: -0.12, space: -0.19}
        gap+1: {space: -0.15}
        gap+2: {block: -0.07, space: -0.11}
        gap-1: {block: 0.28, line: 0.29, none: -0.2, space: -0.17}
        indent: {'0': -0.08}
        kind: {mark: -0.23, number: -0.19}
        kind+1: {mark: 0.13, number: -0.14, word: -0.13}
        kind-1: {mark: 0.09, number: -0.13, word: -0.15}
        line_first: {coastal: -0.15, friday: -0.08}
        line_first+1: {saturday: -0.05, tonight: -0.06}
        line_first-1: {friday: -0.1}
        line_has: {cloudy: -0.07, forecast: -0.09, friday: -0.09, mostly: -0.06, mph: -0.06, sunny: -0.06, today: -0.06}
        line_has+1: {cloudy: -0.08, light: 0.06, mostly: -0.07, saturday: 0.05}
        line_last: {word: -0.08}
        line_last-1: {word: -0.07}
        line_number: {'1': -0.09, '3': -0.08}
        line_pattern: {a: -0.09}
        line_pattern-1: {.a...a.: -0.07}
        line_words: {'2': -0.07, '5': -0.1, '8': -0.05}
        phrase_case: {lower: -0.07}
        phrase_has: {'0': -0.08, coastal: -0.11, forecast: -0.1, friday: 0.04, high: -0.1, light: -0.06, mostly: 0.06, mph: -0.1,
          near: -0.07, saturday: -0.09}
        phrase_pattern: {a: -0.09, a 0. a: -0.09}
        phrase_words: {'5': -0.1}
        prefix: {.: -0.07, fri: 0.11, hig: -0.06, mph: -0.05, sat: 0.1, tod: 0.1, ton: 0.11}
        shape: {.: -0.14, ..: -0.11, '00': -0.11, Aa: 0.11, aa: -0.12}
        shape+1: {.: -0.1, ..: 0.19, '00': -0.13, Aa: -0.12, aa: -0.1}
        shape+2: {.: -0.09, ..: -0.11, '00': -0.07, Aa: 0.12, aa: -0.09}
        shape-1: {.: 0.16, ..: -0.1, '00': -0.11, Aa: -0.12, aa: -0.11}
        shape-2: {..: -0.07, '00': -0.13, Aa: -0.09}
        shapes: {. Aa: -0.12, .. Aa: -0.09, 00 .: -0.07, 00 aa: -0.05, Aa ..: 0.13, Aa 00: -0.12, Aa aa: -0.1, aa .: -0.08}
        shapes+1: {. .: -0.05, . Aa: -0.06, .. Aa: 0.14, 00 .: -0.07, Aa .: -0.07, Aa ..: -0.09, Aa aa: -0.06, aa .: -0.09}
        shapes-1: {. .: -0.1, . Aa: 0.14, .. Aa: -0.05, 00 aa: -0.07, Aa ..: -0.1, Aa 00: -0.08, Aa aa: -0.07, aa .: -0.06,
          aa 00: -0.05}
        shapes-2: {. .: 0.12, . Aa: -0.07, .. Aa: -0.05, Aa ..: -0.05, Aa 00: -0.06, Aa aa: -0.06}
        soon_after: {clear: -0.07, cloudy: -0.08, fog: -0.12, friday: -0.12, high: -0.09, light: -0.08, mostly: -0.11, near: -0.08,
          patchy: -0.12, rain: -0.12, saturday: -0.09, sunny: -0.1, today: -0.09, tonight: -0.11}
        starts_bare_clause: {'yes': 0.28}
        starts_bare_field: {'yes': 0.13}
        starts_bare_line: {'yes': 0.57}
        starts_block: {'yes': -0.42}
        starts_clause: {'yes': -0.46}
        starts_field: {'yes': -0.45}
        starts_line: {'yes': -0.38}
        starts_phrase: {'yes': -0.2}
        starts_segment: {'yes': -0.33}
        suffix: {.: -0.08, '...': -0.08, day: 0.15, ght: 0.12, igh: -0.05, mph: -0.06}
        word: {.: -0.09, '...': -0.08, coastal: -0.1, friday: 0.13, high: -0.07, mph: -0.06, saturday: 0.06, today: 0.1, tonight: 0.12}
        word+1: {.: -0.13, '...': 0.26, forecast: -0.1, high: -0.12, mph: -0.12, tonight: -0.09}
        word+2: {.: -0.1, '...': -0.09, '70': -0.08, clear: 0.12, high: -0.07, light: 0.12, mostly: 0.13, patchy: 0.16, sunny: 0.13,
          wind: -0.09}
        word+3: {cloudy: 0.11, fog: 0.13, high: -0.07, rain: 0.08, wind: -0.07}
        word-1: {.: 0.2, '...': -0.13, high: -0.11, mph: -0.14, near: -0.09, wind: -0.13}
        word-2: {.: 0.07, '...': -0.1, forecast: 0.18, high: -0.06, mph: -0.17, wind: -0.1}
        word-3: {.: -0.09, '...': -0.08, coastal: 0.09, mph: 0.18, wind: -0.06}
        always: {'yes': -0.1}
        after_slot: {day: -0.64, sky: -0.72, high: 0.31}
        right_after_slot: {day: -0.57, sky: -0.4, high: -0.4}
        first_on_page: {'yes': 0.99}
      inside:
        block_number: {'2': -0.06}
        calendar: {weekday: 0.35}
        calendar-1: {weekday: -0.06}
        calendar-2: {weekday: -0.08}
        clause_first: {clear: -0.06, coastal: -0.13, friday: 0.05, high: -0.14, mostly: -0.12, patchy: -0.09, sunny: -0.08,
          today: 0.17, tonight: 0.14, wind: -0.16}
        clause_first+1: {clear: 0.01, friday: -0.09, high: -0.08, mostly: 0.09, patchy: 0.1, sunny: 0.08, wind: -0.09}
        clause_first-1: {coastal: 0.09, high: -0.11, light: -0.07, mostly: -0.09, patchy: -0.08, saturday: -0.07, sunny: -0.06,
          tonight: -0.09, wind: 0.09}
        clause_has: {'0': -0.12, cloudy: -0.08, coastal: -0.12, forecast: -0.12, friday: 0.09, high: -0.11, light: -0.08,
          mostly: -0.09, mph: -0.13, near: -0.1, patchy: -0.06, saturday: 0.12, sunny: -0.09, today: 0.11, tonight: 0.11,
          wind: -0.12}
        clause_words: {'1': 0.08, '2': -0.08, '3': -0.08}
        ends_bare_clause: {'yes': 0.11}
        ends_bare_field: {'yes': -0.39}
        ends_bare_line: {'yes': -0.31}
        ends_clause: {'yes': -0.4}
        ends_field: {'yes': -0.39}
        ends_line: {'yes': -0.33}
        ends_phrase: {'yes': -0.16}
        ends_word: {'yes': -0.14}
        field_number: {'2': -0.09, '3': -0.07, '5': -0.08, '8': -0.1}
        gap: {block: -0.22, line: -0.13, space: -0.18}
        gap+1: {space: -0.15}
        gap+2: {block: -0.07, space: -0.11}
        gap-1: {block: 0.27, line: 0.29, none: -0.2, space: -0.17}
        indent: {'0': -0.09}
        kind: {mark: -0.23, number: -0.19, word: -0.1}
        kind+1: {number: -0.13, word: -0.13}
        kind-1: {mark: -0.13, number: -0.13, word: -0.15}
        line_case: {lower: -0.06}
        line_first: {coastal: -0.15, friday: -0.1, saturday: -0.06}
        line_first+1: {saturday: -0.06, tonight: -0.07}
        line_first-1: {friday: -0.1, today: -0.06}
        line_has: {cloudy: -0.07, coastal: -0.06, forecast: -0.09, friday: -0.08, mostly: -0.07, mph: -0.07, saturday: -0.06,
          sunny: -0.07, today: -0.06}
        line_has+1: {cloudy: -0.08, light: 0.06, mostly: -0.07, saturday: 0.05}
        line_last: {.: -0.05, word: -0.09}
        line_last-1: {word: -0.08}
        line_number: {'1': -0.09, '3': -0.08}
        line_pattern: {a: -0.09}
        line_pattern+1: {.a...a.: -0.06}
        line_pattern-1: {.a...a.: -0.08}
        line_words: {'2': -0.07, '5': -0.1, '8': -0.06}
        phrase_case: {lower: -0.07}
        phrase_has: {'0': -0.09, coastal: -0.11, fog: -0.06, forecast: -0.1, high: -0.1, light: -0.07, mph: -0.1, near: -0.08,
          saturday: -0.1, today: -0.07, tonight: -0.05, wind: -0.06}
        phrase_pattern: {a: -0.09, a 0. a: -0.09}
        phrase_words: {'5': -0.1}
        prefix: {.: -0.07, '...': -0.06, fri: 0.11, hig: -0.06, mph: -0.06, sat: 0.1, tod: 0.1, ton: 0.1}
        shape: {.: -0.14, ..: -0.12, '00': -0.12, aa: -0.12}
        shape+1: {.: -0.1, ..: 0.19, '00': -0.13, Aa: -0.11, aa: -0.1}
        shape+2: {.: -0.09, ..: -0.11, '00': -0.08, aa: -0.09}
        shape-1: {.: 0.09, ..: -0.1, '00': -0.12, Aa: -0.12, aa: -0.11}
        shape-2: {..: -0.08, '00': -0.13, Aa: -0.09}
        shapes: {. Aa: -0.11, .. Aa: -0.09, 00 .: -0.08, 00 aa: -0.06, Aa ..: 0.13, Aa 00: -0.11, Aa aa: -0.1, aa .: -0.08}
        shapes+1: {. .: -0.06, . Aa: -0.07, .. Aa: 0.14, 00 .: -0.07, Aa .: -0.07, Aa ..: -0.09, Aa 00: -0.05, Aa aa: -0.07,
          aa .: -0.09}
        shapes-1: {. .: -0.1, . Aa: 0.14, .. Aa: -0.06, 00 aa: -0.07, Aa ..: -0.1, Aa 00: -0.08, Aa aa: -0.07, aa .: -0.07,
          aa 00: -0.06}
        shapes-2: {. .: 0.13, . Aa: -0.07, .. Aa: -0.06, Aa ..: -0.06, Aa 00: -0.06, Aa aa: -0.07}
        soon_after: {clear: -0.08, cloudy: -0.09, fog: -0.12, forecast: -0.06, friday: -0.12, high: -0.09, light: -0.09, mostly: -0.11,
          mph: -0.06, near: -0.09, patchy: -0.12, rain: -0.12, saturday: -0.1, sunny: -0.11, today: -0.09, tonight: -0.11}
        starts_bare_clause: {'yes': -0.13}
        starts_bare_line: {'yes': 0.57}
        starts_block: {'yes': -0.43}
        starts_clause: {'yes': -0.46}
        starts_field: {'yes': -0.44}
        starts_line: {'yes': -0.39}
        starts_phrase: {'yes': -0.19}
        starts_segment: {'yes': -0.34}
        starts_word: {'yes': -0.08}
        suffix: {.: -0.08, '...': -0.08, day: 0.15, ght: 0.12, igh: -0.06, mph: -0.06}
        word: {.: -0.09, '...': -0.09, coastal: -0.1, friday: 0.13, high: -0.07, mph: -0.07, saturday: 0.06, today: 0.1, tonight: 0.12}
        word+1: {.: -0.13, '...': 0.25, forecast: -0.1, high: -0.12, mph: -0.12, tonight: -0.1}
        word+2: {.: -0.1, '...': -0.09, '70': -0.08, clear: 0.12, high: -0.07, light: 0.12, mostly: 0.13, patchy: 0.15, sunny: 0.13,
          wind: -0.09}
        word+3: {cloudy: 0.11, fog: 0.13, high: -0.07, rain: 0.08, wind: -0.07}
        word-1: {.: 0.16, '...': -0.14, high: -0.12, mph: -0.15, near: -0.1, saturday: -0.06, wind: -0.14}
        word-2: {'...': -0.11, forecast: 0.18, friday: -0.05, high: -0.07, mph: -0.17, tonight: -0.05, wind: -0.11}
        word-3: {.: -0.09, '...': -0.08, coastal: 0.09, mph: 0.18, wind: -0.07}
        always: {'yes': -0.11}
      end:
        calendar: {weekday: 0.37}
        calendar-2: {weekday: -0.06}
        clause_first: {coastal: -0.12, friday: 0.14, high: -0.14, mostly: -0.11, patchy: -0.07, saturday: 0.07, sunny: -0.06,
          today: 0.21, tonight: 0.17, wind: -0.17}
        clause_first+1: {clear: 0.02, friday: -0.09, high: -0.08, light: 0.11, mostly: 0.11, patchy: 0.12, sunny: 0.1, wind: -0.09}
        clause_first-1: {coastal: 0.1, high: -0.11, light: -0.06, mostly: -0.09, patchy: -0.07, saturday: -0.05, sunny: -0.05,
          tonight: -0.08, wind: 0.12}
        clause_has: {'0': -0.13, cloudy: -0.07, coastal: -0.12, forecast: -0.12, friday: 0.15, high: -0.11, light: -0.07,
          mostly: -0.08, mph: -0.13, near: -0.1, saturday: 0.15, sunny: -0.08, today: 0.13, tonight: 0.14, wind: -0.12}
        clause_words: {'1': 0.14, '2': -0.08, '3': -0.09}
        ends_bare_clause: {'yes': 0.34}
        ends_bare_field: {'yes': -0.39}
        ends_bare_line: {'yes': -0.29}
        ends_clause: {'yes': -0.4}
        ends_field: {'yes': -0.39}
        ends_line: {'yes': -0.31}
        ends_phrase: {'yes': -0.16}
        ends_word: {'yes': -0.09}
        field_number: {'2': -0.09, '5': -0.06, '8': -0.1}
        gap: {block: -0.21, line: -0.11, none: 0.06, space: -0.19}
        gap+1: {space: -0.15}
        gap+2: {block: -0.06, space: -0.11}
        gap-1: {block: 0.28, line: 0.31, none: -0.2, space: -0.17}
        indent: {'0': -0.08}
        kind: {mark: -0.23, number: -0.19}
        kind+1: {mark: 0.15, number: -0.14, word: -0.13}
        kind-1: {mark: 0.11, number: -0.13, word: -0.15}
        line_first: {coastal: -0.15, friday: -0.06}
        line_first+1: {saturday: -0.05, tonight: -0.06}
        line_first-1: {friday: -0.1}
        line_has: {cloudy: -0.07, forecast: -0.09, friday: -0.07, light: 0.08, mostly: -0.06, mph: -0.06, sunny: -0.06, today: -0.06}
        line_has+1: {cloudy: -0.08, light: 0.06, mostly: -0.07, saturday: 0.05}
        line_last: {word: -0.08}
        line_last-1: {word: -0.07}
        line_number: {'1': -0.09, '3': -0.06}
        line_pattern: {a: -0.09}
        line_pattern-1: {.a...a.: -0.06}
        line_words: {'2': -0.07, '5': -0.1}
        phrase_case: {lower: -0.06}
        phrase_has: {'0': -0.07, coastal: -0.11, forecast: -0.1, friday: 0.08, high: -0.1, mostly: 0.06, mph: -0.1, near: -0.06,
          saturday: -0.09, sunny: 0.05}
        phrase_pattern: {a: -0.09, a 0. a: -0.09}
        phrase_words: {'1': 0.05, '5': -0.1}
        prefix: {.: -0.07, fri: 0.12, hig: -0.06, mph: -0.06, sat: 0.1, tod: 0.1, ton: 0.11}
        shape: {.: -0.14, ..: -0.11, '00': -0.11, Aa: 0.16, aa: -0.12}
        shape+1: {.: -0.1, ..: 0.2, '00': -0.13, Aa: -0.12, aa: -0.1}
        shape+2: {.: -0.09, ..: -0.11, '00': -0.07, Aa: 0.14, aa: -0.09}
        shape-1: {.: 0.18, ..: -0.09, '00': -0.11, Aa: -0.12, aa: -0.11}
        shape-2: {..: -0.07, '00': -0.13, Aa: -0.09}
        shapes: {. Aa: -0.11, .. Aa: -0.09, 00 .: -0.07, 00 aa: -0.05, Aa ..: 0.14, Aa 00: -0.12, Aa aa: -0.1, aa .: -0.08}
        shapes+1: {. .: -0.05, . Aa: -0.06, .. Aa: 0.15, 00 .: -0.07, Aa .: -0.07, Aa ..: -0.09, Aa aa: -0.06, aa .: -0.09}
        shapes-1: {. .: -0.1, . Aa: 0.15, 00 aa: -0.07, Aa ..: -0.1, Aa 00: -0.08, Aa aa: -0.07, aa .: -0.06, aa 00: -0.05}
        shapes-2: {. .: 0.13, . Aa: -0.07, .. Aa: -0.05, Aa ..: -0.05, Aa 00: -0.06, Aa aa: -0.06}
        soon_after: {clear: -0.07, cloudy: -0.08, fog: -0.12, friday: -0.12, high: -0.08, light: -0.08, mostly: -0.11, near: -0.06,
          patchy: -0.12, rain: -0.12, saturday: -0.09, sunny: -0.1, today: -0.09, tonight: -0.11, wind: 0.03}
        starts_bare_clause: {'yes': 0.42}
        starts_bare_field: {'yes': 0.21}
        starts_bare_line: {'yes': 0.57}
        starts_block: {'yes': -0.4}
        starts_clause: {'yes': -0.46}
        starts_field: {'yes': -0.45}
        starts_line: {'yes': -0.37}
        starts_phrase: {'yes': -0.2}
        starts_segment: {'yes': -0.33}
        suffix: {.: -0.08, '...': -0.08, day: 0.15, ght: 0.12, igh: -0.05, mph: -0.06}
        word: {.: -0.09, '...': -0.08, coastal: -0.09, friday: 0.15, high: -0.07, mph: -0.06, saturday: 0.06, today: 0.1,
          tonight: 0.12}
        word+1: {.: -0.13, '...': 0.26, forecast: -0.09, high: -0.12, mph: -0.11, tonight: -0.08}
        word+2: {.: -0.1, '...': -0.08, '70': -0.07, clear: 0.12, high: -0.06, light: 0.17, mostly: 0.13, patchy: 0.15, sunny: 0.13,
          wind: -0.09}
        word+3: {cloudy: 0.12, fog: 0.13, high: -0.07, rain: 0.12, wind: -0.07}
        word-1: {.: 0.21, '...': -0.12, high: -0.11, mph: -0.15, near: -0.09, wind: -0.13}
        word-2: {.: 0.08, '...': -0.1, forecast: 0.19, high: -0.06, mph: -0.16, wind: -0.1}
        word-3: {.: -0.09, '...': -0.08, coastal: 0.09, mph: 0.19, wind: -0.07}
        always: {'yes': -0.09}
    sky:
      start:
        block_number: {'1': -0.06}
        calendar: {weekday: -0.07}
        calendar-2: {weekday: 0.22}
        clause_first: {clear: 0.15, coastal: -0.1, friday: -0.13, high: -0.14, light: 0.06, mostly: 0.07, patchy: 0.23, saturday: -0.11,
          sunny: 0.1, today: -0.12, tonight: -0.12, wind: -0.15}
        clause_first+1: {clear: -0.06, friday: -0.08, high: 0.1, mostly: -0.07, patchy: -0.07, sunny: -0.07, wind: -0.09}
        clause_first-1: {coastal: -0.07, friday: 0.08, high: -0.11, mostly: -0.09, patchy: -0.07, saturday: 0.1, today: 0.12,
          tonight: 0.12, wind: -0.1}
        clause_has: {'0': -0.12, clear: 0.11, cloudy: 0.09, coastal: -0.09, fog: 0.07, forecast: -0.08, friday: -0.1, high: -0.11,
          light: 0.05, mostly: 0.1, mph: -0.12, near: -0.1, patchy: 0.12, rain: 0.04, saturday: -0.09, sunny: 0.13, today: -0.07,
          tonight: -0.09, wind: -0.12}
        clause_words: {'3': -0.08}
        ends_bare_clause: {'yes': -0.22}
        ends_bare_field: {'yes': -0.16}
        ends_bare_line: {'yes': -0.31}
        ends_clause: {'yes': -0.41}
        ends_field: {'yes': -0.41}
        ends_line: {'yes': -0.32}
        ends_phrase: {'yes': -0.19}
        ends_word: {'yes': -0.09}
        field_number: {'2': -0.09, '5': -0.06, '8': -0.1}
        gap: {block: -0.14, line: -0.08, space: -0.2}
        gap+1: {none: -0.08}
        gap+2: {block: -0.06, space: -0.1}
        gap-1: {block: -0.14, line: -0.1, space: -0.17}
        indent: {'0': -0.08}
        kind: {mark: -0.24, number: -0.19}
        kind+1: {mark: -0.08, number: -0.12}
        kind-1: {mark: 0.24, number: -0.14, word: -0.19}
        line_case: {lower: -0.06}
        line_first: {coastal: -0.1, friday: -0.11}
        line_first-1: {friday: -0.06, today: -0.06}
        line_has: {cloudy: -0.08, coastal: -0.09, forecast: -0.08, friday: -0.08, mostly: -0.08, mph: -0.06, sunny: -0.06,
          today: -0.06}
        line_has+1: {light: 0.05, mostly: -0.06}
        line_last: {word: -0.07}
        line_last-1: {word: -0.08}
        line_number: {'1': -0.1, '3': -0.07}
        line_pattern: {a: -0.07}
        line_words: {'2': -0.05, '5': -0.08, '8': -0.07}
        phrase_case: {lower: -0.06}
        phrase_has: {'0': -0.07, coastal: -0.09, forecast: -0.11, friday: 0.03, high: -0.1, light: -0.11, mph: -0.09, near: -0.08,
          saturday: -0.06, sunny: 0.05, tonight: -0.06}
        phrase_pattern: {a: -0.08, a 0. a: -0.09}
        phrase_words: {'1': 0.04, '5': -0.09, '8': -0.06}
        prefix: {.: -0.07, '...': -0.07, cle: 0.06, hig: -0.06, mos: 0.09, mph: -0.07, pat: 0.09, sun: 0.08}
        shape: {.: -0.14, ..: -0.1, '00': -0.12, Aa: 0.2, aa: -0.18}
        shape+1: {.: -0.06, ..: -0.06, '00': -0.1, Aa: -0.11, aa: 0.16}
        shape+2: {..: -0.07, '00': -0.09, aa: -0.1}
        shape-1: {.: -0.12, ..: 0.23, '00': -0.12, Aa: -0.19, aa: -0.12}
        shape-2: {.: -0.1, ..: -0.21, '00': -0.09, Aa: 0.17, aa: -0.08}
        shapes: {. Aa: -0.09, .. Aa: -0.09, 00 .: -0.07, 00 aa: -0.06, Aa .: 0.14, Aa ..: -0.08, Aa 00: -0.08, Aa aa: 0.13,
          aa .: -0.14}
        shapes+1: {. .: -0.06, . Aa: -0.05, .. Aa: -0.06, 00 .: -0.07, Aa .: -0.07, Aa ..: -0.06, Aa 00: -0.07, Aa aa: -0.08,
          aa .: 0.08}
        shapes-1: {. .: -0.05, . Aa: -0.08, .. Aa: 0.18, 00 aa: -0.08, Aa ..: -0.09, Aa 00: -0.08, Aa aa: -0.16, aa .: -0.07,
          aa 00: -0.05}
        shapes-2: {. Aa: -0.07, .. Aa: -0.15, Aa ..: 0.14, Aa 00: -0.07, Aa aa: -0.07, aa .: -0.07}
        soon_after: {clear: -0.12, cloudy: -0.11, fog: -0.1, high: -0.1, light: -0.12, mostly: -0.14, patchy: -0.12, rain: -0.11,
          sunny: -0.13, wind: 0.03}
        starts_bare_clause: {'yes': 0.5}
        starts_bare_field: {'yes': -0.4}
        starts_bare_line: {'yes': -0.29}
        starts_block: {'yes': -0.41}
        starts_clause: {'yes': 0.24}
        starts_field: {'yes': -0.39}
        starts_line: {'yes': -0.41}
        starts_phrase: {'yes': -0.16}
        starts_segment: {'yes': -0.16}
        starts_word: {'yes': -0.07}
        suffix: {.: -0.09, '...': -0.08, chy: 0.15, ear: 0.1, mph: -0.08, nny: 0.13, tly: 0.12, udy: -0.08}
        word: {.: -0.09, '...': -0.07, clear: 0.12, cloudy: -0.09, high: -0.07, light: 0.11, mostly: 0.09, mph: -0.08, patchy: 0.12,
          sunny: 0.11}
        word+1: {.: -0.08, '...': -0.08, cloudy: 0.18, fog: 0.2, forecast: -0.09, high: -0.16, mph: -0.12, rain: 0.15}
        word+2: {'70': -0.07, high: 0.06, wind: -0.09}
        word+3: {.: -0.09, '53': 0.09, high: 0.13, near: 0.1, wind: -0.07}
        word-1: {.: -0.17, '...': 0.27, high: -0.11, light: -0.08, mostly: -0.14, mph: -0.14, near: -0.09, wind: -0.13}
        word-2: {.: -0.13, '...': -0.24, friday: 0.16, high: -0.06, mph: -0.07, saturday: 0.17, today: 0.1, tonight: 0.19,
          wind: -0.12}
        word-3: {.: 0.15, '...': -0.09, mph: -0.06, today: -0.06, tonight: -0.1, wind: -0.06}
        always: {'yes': -0.09}
        after_slot: {day: 0.84, sky: -0.61, high: -0.52}
        right_after_slot: {day: -0.51, sky: -0.64, high: -0.4}
        first_on_page: {'yes': -0.74}
      inside:
        block_number: {'1': -0.09}
        calendar: {weekday: -0.09}
        calendar-2: {weekday: 0.22}
        clause_first: {clear: 0.13, coastal: -0.11, friday: -0.14, high: -0.14, light: 0.16, mostly: 0.22, patchy: 0.3, saturday: -0.12,
          today: -0.13, tonight: -0.13, wind: -0.15}
        clause_first+1: {clear: -0.07, friday: -0.08, high: 0.13, mostly: -0.07, patchy: -0.07, sunny: -0.07, wind: -0.09}
        clause_first-1: {coastal: -0.08, friday: 0.11, high: -0.11, light: -0.06, mostly: -0.09, patchy: -0.08, sunny: -0.06,
          today: 0.13, tonight: 0.19, wind: -0.1}
        clause_has: {'0': -0.12, clear: 0.09, cloudy: 0.19, coastal: -0.1, fog: 0.13, forecast: -0.1, friday: -0.1, high: -0.11,
          light: 0.18, mostly: 0.19, mph: -0.12, near: -0.1, patchy: 0.18, rain: 0.16, saturday: -0.09, sunny: 0.07, today: -0.08,
          tonight: -0.1, wind: -0.12}
        clause_words: {'1': -0.08, '2': 0.08, '3': -0.08}
        ends_bare_field: {'yes': 0.19}
        ends_bare_line: {'yes': -0.34}
        ends_clause: {'yes': -0.43}
        ends_field: {'yes': -0.44}
        ends_line: {'yes': -0.36}
        ends_phrase: {'yes': -0.21}
        field_number: {'2': -0.1, '8': -0.1}
        gap: {block: -0.14, line: -0.09, space: -0.06}
        gap+1: {space: -0.08}
        gap+2: {block: -0.06}
        gap-1: {block: -0.17, line: -0.12, none: 0.04, space: -0.17}
        indent: {'0': -0.07}
        kind: {mark: -0.28, number: -0.2, word: 0.07}
        kind+1: {number: -0.12, word: -0.06}
        kind-1: {number: -0.15, word: -0.08}
        line_first: {coastal: -0.11, friday: -0.11}
        line_first+1: {saturday: -0.06}
        line_first-1: {friday: -0.09}
        line_has: {cloudy: -0.06, coastal: -0.11, forecast: -0.09, light: 0.09, sunny: -0.08}
        line_has+1: {cloudy: -0.06, light: 0.07, mostly: -0.07}
        line_last: {word: -0.08}
        line_last-1: {word: -0.05}
        line_number: {'1': -0.08, '3': -0.06}
        line_pattern: {a: -0.09}
        line_words: {'2': -0.08, '5': -0.08}
        phrase_case: {title: -0.09}
        phrase_has: {cloudy: 0.09, coastal: -0.1, forecast: -0.11, high: -0.08, mostly: 0.14, mph: -0.08, saturday: -0.1}
        phrase_pattern: {a: -0.08, a 0. a: -0.09}
        phrase_words: {'5': -0.08}
        prefix: {.: -0.08, '...': -0.07, cle: 0.05, clo: 0.1, fog: 0.05, hig: -0.06, mos: 0.09, mph: -0.07, pat: 0.09, rai: 0.07,
          sun: 0.08}
        shape: {.: -0.16, ..: -0.11, '00': -0.12}
        shape+1: {..: -0.07, '00': -0.1, Aa: -0.12, aa: 0.12}
        shape+2: {..: -0.07, '00': -0.09, aa: -0.13}
        shape-1: {.: -0.12, ..: 0.23, '00': -0.12, aa: -0.13}
        shape-2: {.: -0.1, ..: 0.11, '00': -0.09, aa: -0.09}
        shapes: {. Aa: -0.12, .. Aa: -0.09, 00 .: -0.08, 00 aa: -0.07, Aa .: 0.13, Aa ..: -0.08, Aa 00: -0.08, Aa aa: 0.12}
        shapes+1: {. .: -0.07, .. Aa: -0.06, 00 .: -0.07, Aa .: -0.07, Aa ..: -0.07, Aa 00: -0.09, Aa aa: -0.1, aa .: 0.05}
        shapes-1: {. .: -0.06, . Aa: -0.08, .. Aa: 0.17, 00 aa: -0.09, Aa ..: -0.09, Aa 00: -0.08, Aa aa: 0.11, aa .: -0.08,
          aa 00: -0.06}
        shapes-2: {. .: -0.05, . Aa: -0.07, .. Aa: 0.09, Aa ..: 0.14, Aa 00: -0.07, Aa aa: -0.07, aa .: -0.07}
        soon_after: {clear: -0.13, cloudy: -0.11, coastal: 0.09, fog: -0.11, high: -0.1, near: -0.06, patchy: -0.1, rain: -0.11,
          sunny: -0.14, today: 0.1, tonight: 0.11, wind: 0.08}
        starts_bare_clause: {'yes': 0.07}
        starts_bare_field: {'yes': -0.4}
        starts_bare_line: {'yes': -0.3}
        starts_block: {'yes': -0.43}
        starts_clause: {'yes': 0.08}
        starts_field: {'yes': -0.4}
        starts_line: {'yes': -0.42}
        starts_phrase: {'yes': -0.17}
        starts_segment: {'yes': -0.18}
        suffix: {.: -0.1, '...': -0.08, ain: 0.1, chy: 0.15, ear: 0.08, fog: 0.08, igh: -0.05, mph: -0.09, nny: 0.12, tly: 0.12,
          udy: 0.12}
        word: {.: -0.09, '...': -0.08, clear: 0.11, cloudy: 0.12, high: -0.07, light: 0.1, mostly: 0.09, mph: -0.08, patchy: 0.12,
          rain: 0.13, sunny: 0.1}
        word+1: {'...': -0.09, cloudy: 0.17, fog: 0.19, forecast: -0.09, high: -0.18, mph: -0.13, rain: 0.14, tonight: -0.06}
        word+2: {'70': -0.08, high: 0.19, wind: -0.09}
        word+3: {.: -0.1, '53': 0.08, '70': 0.06, high: 0.13, near: 0.15, wind: -0.07}
        word-1: {.: -0.17, '...': 0.26, high: -0.13, light: 0.16, mostly: 0.22, mph: -0.15, near: -0.1, patchy: 0.19, saturday: -0.07,
          wind: -0.16}
        word-2: {.: -0.13, '...': 0.17, friday: 0.15, high: -0.07, mph: -0.08, saturday: 0.16, today: 0.1, tonight: 0.19,
          wind: -0.12}
        word-3: {.: 0.06, '...': -0.1, mph: -0.06, tonight: 0.15, wind: -0.07}
        always: {'yes': -0.07}
      end:
        block_number: {'1': -0.06}
        calendar: {weekday: -0.06}
        calendar-2: {weekday: 0.19}
        clause_first: {clear: 0.24, coastal: -0.09, friday: -0.12, high: -0.14, light: 0.06, mostly: 0.06, patchy: -0.16,
          saturday: -0.11, sunny: 0.22, today: -0.12, tonight: -0.12, wind: -0.15}
        clause_first+1: {clear: -0.05, friday: -0.08, high: 0.09, mostly: -0.07, patchy: -0.07, sunny: -0.06, wind: -0.09}
        clause_first-1: {coastal: -0.06, friday: 0.21, high: -0.11, mostly: -0.09, patchy: -0.07, today: 0.12, tonight: 0.12,
          wind: -0.1}
        clause_has: {'0': -0.12, clear: 0.17, cloudy: 0.09, coastal: -0.09, fog: -0.09, forecast: -0.08, friday: -0.09, high: -0.11,
          light: 0.05, mostly: 0.09, mph: -0.12, near: -0.1, rain: 0.04, saturday: -0.08, sunny: 0.19, today: -0.07, tonight: -0.09,
          wind: -0.12}
        clause_words: {'3': -0.08}
        ends_bare_clause: {'yes': 0.45}
        ends_bare_field: {'yes': 0.66}
        ends_bare_line: {'yes': -0.33}
        ends_clause: {'yes': -0.42}
        ends_field: {'yes': -0.42}
        ends_line: {'yes': -0.34}
        ends_phrase: {'yes': -0.2}
        ends_word: {'yes': -0.07}
        field_number: {'2': -0.09, '5': -0.08, '8': -0.1}
        gap: {block: -0.13, line: -0.08}
        gap+1: {none: 0.1, space: -0.23}
        gap+2: {none: -0.15, space: 0.07}
        gap-1: {block: -0.17, line: -0.1, none: 0.03, space: -0.17}
        indent: {'0': -0.08}
        kind: {mark: -0.24, number: -0.19, word: 0.05}
        kind+1: {mark: 0.14, number: -0.12, word: -0.19}
        kind-1: {mark: -0.1, number: -0.14}
        line_case: {lower: -0.05}
        line_first: {coastal: -0.1, saturday: -0.12}
        line_first-1: {friday: -0.14, today: -0.06}
        line_has: {cloudy: -0.08, coastal: -0.09, forecast: -0.08, mostly: -0.08, mph: -0.05, patchy: -0.11, saturday: -0.09,
          today: -0.06}
        line_has+1: {light: 0.05, mostly: -0.06}
        line_last: {word: -0.06}
        line_last-1: {word: -0.08}
        line_number: {'1': -0.1, '3': -0.08}
        line_pattern: {a: -0.07}
        line_pattern-1: {.a...a.: -0.05}
        line_words: {'2': -0.05, '5': -0.06, '8': -0.07}
        phrase_case: {lower: -0.09, title: 0.16}
        phrase_has: {'0': -0.1, clear: 0.09, coastal: -0.09, fog: -0.11, forecast: -0.1, friday: 0.13, high: -0.11, light: -0.11,
          mph: -0.11, near: -0.08, patchy: -0.09, saturday: -0.12, sunny: 0.13, tonight: -0.06, wind: -0.09}
        phrase_pattern: {a: -0.08, a 0. a: -0.09}
        phrase_words: {'1': 0.16, '5': -0.11, '8': -0.06}
        prefix: {.: -0.08, cle: 0.11, clo: 0.1, fog: 0.06, hig: -0.06, mos: -0.08, mph: -0.07, pat: -0.12, rai: 0.07, sun: 0.14}
        shape: {.: -0.15, '00': -0.11, aa: 0.1}
        shape+1: {.: 0.18, ..: -0.06, '00': -0.1, Aa: -0.12, aa: -0.21}
        shape+2: {.: -0.14, ..: -0.07, '00': -0.09, Aa: 0.19, aa: -0.1}
        shape-1: {.: -0.12, ..: 0.16, '00': -0.12, aa: -0.13}
        shape-2: {.: -0.09, ..: 0.14, '00': -0.09, aa: -0.08}
        shapes: {. Aa: -0.11, .. Aa: -0.06, 00 .: -0.07, 00 aa: -0.05, Aa .: 0.27, Aa ..: -0.08, Aa 00: -0.08, Aa aa: -0.22,
          aa .: 0.08}
        shapes+1: {. .: -0.07, . Aa: 0.15, .. Aa: -0.06, 00 .: -0.07, Aa .: -0.06, Aa ..: -0.06, Aa 00: -0.09, Aa aa: -0.09,
          aa .: -0.16}
        shapes-1: {. .: -0.05, . Aa: -0.08, .. Aa: 0.1, 00 aa: -0.09, Aa ..: -0.08, Aa 00: -0.08, Aa aa: 0.13, aa .: -0.08,
          aa 00: -0.05}
        shapes-2: {. Aa: -0.07, .. Aa: 0.11, Aa ..: 0.08, Aa 00: -0.07, Aa aa: -0.07, aa .: -0.07}
        soon_after: {clear: -0.13, cloudy: -0.11, fog: -0.11, high: -0.09, light: 0.05, near: -0.09, patchy: -0.08, rain: -0.11,
          saturday: -0.09, sunny: -0.13, wind: 0.06}
        starts_bare_clause: {'yes': -0.14}
        starts_bare_field: {'yes': -0.39}
        starts_bare_line: {'yes': -0.28}
        starts_block: {'yes': -0.39}
        starts_field: {'yes': -0.39}
        starts_line: {'yes': -0.33}
        starts_phrase: {'yes': -0.16}
        starts_segment: {'yes': -0.15}
        suffix: {.: -0.1, '...': -0.07, ain: 0.11, chy: -0.13, ear: 0.15, fog: 0.08, ght: -0.07, mph: -0.08, nny: 0.19, tly: -0.09,
          udy: 0.13}
        word: {.: -0.09, clear: 0.16, cloudy: 0.12, high: -0.07, light: -0.06, mostly: -0.08, mph: -0.08, patchy: -0.12, rain: 0.13,
          sunny: 0.16}
        word+1: {.: 0.21, '...': -0.08, cloudy: -0.15, fog: -0.23, forecast: -0.08, high: -0.18, mph: -0.12, rain: -0.07}
        word+2: {.: -0.15, '70': -0.07, high: 0.24, wind: -0.09}
        word+3: {.: -0.09, '53': 0.13, '70': 0.09, high: -0.23, near: 0.18, wind: -0.07}
        word-1: {.: -0.17, '...': 0.11, high: -0.12, light: 0.16, mostly: 0.23, mph: -0.15, near: -0.09, patchy: 0.2, wind: -0.13}
        word-2: {.: -0.12, '...': 0.2, friday: 0.27, high: -0.06, mph: -0.07, tonight: -0.16, wind: -0.12}
        word-3: {'...': -0.1, mph: -0.05, today: 0.05, tonight: 0.16, wind: -0.07}
        always: {'yes': -0.09}
    high:
      start:
        block_number: {'1': -0.06}
        calendar: {weekday: -0.07}
        calendar-2: {weekday: -0.07}
        clause_first: {clear: -0.05, coastal: -0.15, friday: -0.12, high: 0.2, mostly: -0.11, patchy: -0.08, saturday: -0.11,
          sunny: -0.07, today: -0.12, tonight: -0.12, wind: -0.22}
        clause_first+1: {clear: -0.05, friday: -0.09, high: -0.08, mostly: -0.07, patchy: -0.07, sunny: -0.05, wind: 0.13}
        clause_first-1: {clear: 0.09, coastal: -0.06, high: -0.15, light: 0.11, mostly: 0.11, patchy: 0.11, saturday: -0.06,
          tonight: -0.08, wind: -0.1}
        clause_has: {cloudy: -0.07, coastal: -0.11, forecast: -0.12, friday: -0.08, high: 0.15, light: -0.07, mostly: -0.08,
          mph: -0.16, near: 0.09, patchy: -0.05, saturday: -0.08, sunny: -0.08, today: -0.07, tonight: -0.08, wind: -0.16}
        clause_words: {'1': -0.08}
        ends_bare_clause: {'yes': 0.32}
        ends_bare_field: {'yes': 0.31}
        ends_bare_line: {'yes': -0.36}
        ends_clause: {'yes': -0.41}
        ends_field: {'yes': -0.4}
        ends_line: {'yes': -0.53}
        ends_phrase: {'yes': -0.19}
        field_number: {'1': -0.11, '2': 0.11, '3': -0.11, '8': -0.03}
        gap: {block: -0.14, line: -0.08, none: -0.17}
        gap+1: {space: -0.2}
        gap+2: {block: -0.05, none: -0.14, space: 0.08}
        gap-1: {block: -0.17, line: -0.1, none: -0.17}
        kind: {mark: -0.21, number: 0.3, word: -0.24}
        kind+1: {mark: 0.05, number: -0.16, word: -0.15}
        kind-1: {mark: -0.14, number: -0.21}
        line_case: {lower: -0.06}
        line_first: {coastal: -0.13, friday: -0.09}
        line_first-1: {friday: -0.09}
        line_has: {cloudy: -0.07, coastal: -0.11, forecast: -0.08, friday: -0.07, mph: -0.05, saturday: -0.05, sunny: -0.06}
        line_has+1: {saturday: 0.05}
        line_last: {word: -0.11}
        line_last-1: {word: -0.06}
        line_number: {'1': -0.09, '3': -0.06}
        line_pattern: {a: -0.09}
        line_pattern-1: {.a...a.: -0.07}
        line_words: {'5': -0.06}
        phrase_case: {title: -0.09}
        phrase_has: {clear: -0.06, cloudy: -0.09, coastal: -0.1, forecast: -0.16, friday: -0.07, mostly: -0.09, saturday: -0.05,
          sunny: -0.1, today: -0.09, tonight: -0.07}
        phrase_pattern: {.a...a.: -0.07, a: -0.1}
        phrase_words: {'1': -0.09, '2': -0.12, '8': -0.07}
        prefix: {.: -0.07, '53': 0.07, '70': 0.1, hig: -0.06, mph: -0.12}
        shape: {.: -0.14, '00': 0.21, Aa: -0.13, aa: -0.22}
        shape+1: {.: 0.16, ..: -0.06, '00': -0.14, Aa: -0.11, aa: -0.13}
        shape+2: {.: -0.15, ..: -0.07, '00': -0.09, Aa: 0.19, aa: -0.06}
        shape-1: {.: -0.12, ..: -0.1, '00': -0.18, aa: 0.21}
        shape-2: {.: 0.07, ..: -0.07, '00': -0.09, aa: -0.1}
        shapes: {. Aa: -0.1, .. Aa: -0.06, 00 .: 0.17, 00 aa: -0.1, Aa ..: -0.08, Aa 00: -0.08, Aa aa: -0.07, aa .: -0.14}
        shapes+1: {. .: -0.11, . Aa: 0.15, .. Aa: -0.06, 00 .: -0.12, Aa ..: -0.06, Aa 00: -0.09, Aa aa: -0.05, aa .: -0.11}
        shapes-1: {. .: -0.05, . Aa: -0.08, .. Aa: -0.05, 00 aa: -0.12, Aa ..: -0.08, Aa 00: 0.12, Aa aa: -0.19, aa .: -0.07,
          aa 00: 0.18}
        shapes-2: {.. Aa: -0.05, Aa ..: -0.05, Aa 00: -0.13, Aa aa: 0.17, aa .: -0.07}
        soon_after: {coastal: -0.15, forecast: -0.06, mph: -0.1, saturday: 0.08, wind: -0.24}
        starts_bare_clause: {'yes': -0.4}
        starts_bare_field: {'yes': -0.39}
        starts_bare_line: {'yes': -0.28}
        starts_block: {'yes': -0.41}
        starts_clause: {'yes': -0.37}
        starts_field: {'yes': -0.39}
        starts_line: {'yes': -0.34}
        starts_phrase: {'yes': -0.16}
        starts_segment: {'yes': -0.16}
        suffix: {.: -0.09, '...': -0.06, '53': 0.12, '70': 0.16, ear: -0.16, mph: -0.16}
        word: {.: -0.09, '53': 0.1, '70': 0.14, high: -0.07, mph: -0.12}
        word+1: {.: 0.21, '...': -0.08, forecast: -0.09, high: -0.12, mph: -0.2}
        word+2: {.: -0.15, '70': -0.06, high: -0.07, wind: 0.2}
        word+3: {.: -0.09, '13': 0.07, '16': 0.12, '20': 0.12, '22': 0.11, '23': 0.14, high: -0.06, wind: -0.17}
        word-1: {.: -0.16, '...': -0.13, high: 0.09, mph: -0.15, near: 0.32, wind: -0.2}
        word-2: {.: -0.01, '...': -0.11, high: 0.23, mph: -0.07, wind: -0.16}
        word-3: {.: -0.06, '...': -0.08, clear: 0.11, cloudy: 0.11, fog: 0.06, mph: -0.05, wind: -0.07}
        always: {'yes': -0.1}
        after_slot: {day: -0.46, sky: 0.78, high: -0.99}
        right_after_slot: {day: -0.41, sky: -0.41, high: -0.7}
        first_on_page: {'yes': -0.8}
      inside:
        block_number: {'1': -0.06, '2': -0.06}
        calendar: {weekday: -0.09}
        calendar-2: {weekday: -0.08}
        clause_first: {clear: -0.06, coastal: -0.16, friday: -0.13, high: 0.1, mostly: -0.12, patchy: -0.09, saturday: -0.12,
          sunny: -0.08, today: -0.13, tonight: -0.13, wind: -0.21}
        clause_first+1: {clear: -0.06, friday: -0.09, high: -0.09, mostly: -0.07, patchy: -0.07, sunny: -0.06, wind: 0.09}
        clause_first-1: {clear: 0.09, coastal: -0.07, high: -0.14, light: 0.09, mostly: 0.07, patchy: 0.08, saturday: -0.07,
          tonight: -0.09, wind: -0.1}
        clause_has: {cloudy: -0.08, coastal: -0.11, forecast: -0.12, friday: -0.09, high: 0.06, light: -0.08, mostly: -0.09,
          mph: -0.15, near: 0.03, patchy: -0.06, rain: -0.05, saturday: -0.09, sunny: -0.09, today: -0.08, tonight: -0.09,
          wind: -0.15}
        clause_words: {'1': -0.08, '3': -0.08}
        ends_bare_clause: {'yes': -0.01}
        ends_bare_field: {'yes': 0.2}
        ends_bare_line: {'yes': -0.36}
        ends_clause: {'yes': -0.41}
        ends_field: {'yes': -0.41}
        ends_line: {'yes': -0.53}
        ends_phrase: {'yes': -0.18}
        ends_word: {'yes': -0.1}
        field_number: {'1': -0.11, '2': 0.07, '3': -0.11, '8': -0.06}
        gap: {block: -0.14, line: -0.09, none: -0.17}
        gap+1: {space: -0.19}
        gap+2: {block: -0.05, line: -0.12, none: -0.13}
        gap-1: {block: -0.17, line: -0.12, none: -0.17, space: -0.08}
        indent: {'0': -0.07}
        kind: {mark: -0.22, number: 0.3, word: -0.24}
        kind+1: {number: -0.15, word: -0.15}
        kind-1: {mark: -0.14, number: -0.21}
        line_case: {lower: -0.07}
        line_first: {coastal: -0.14, friday: -0.1, saturday: -0.05}
        line_first+1: {saturday: -0.06}
        line_first-1: {friday: -0.1, today: -0.07, tonight: -0.06}
        line_has: {cloudy: -0.08, coastal: -0.12, forecast: -0.08, friday: -0.07, mostly: -0.07, mph: -0.06, patchy: -0.08,
          saturday: -0.06, sunny: -0.07, today: -0.06}
        line_has+1: {saturday: 0.05}
        line_last: {.: -0.07, word: -0.11}
        line_last-1: {word: -0.07}
        line_number: {'1': -0.09, '2': -0.07, '3': -0.07}
        line_pattern: {a: -0.09}
        line_pattern-1: {.a...a.: -0.08}
        line_words: {'5': -0.07, '8': -0.09}
        phrase_case: {title: -0.09}
        phrase_has: {'0': -0.07, clear: -0.07, cloudy: -0.09, coastal: -0.1, forecast: -0.16, friday: -0.08, high: -0.07,
          light: -0.1, mostly: -0.09, saturday: -0.07, sunny: -0.1, today: -0.1, tonight: -0.08}
        phrase_pattern: {.a...a.: -0.08, a: -0.1, a 0. a: -0.06}
        phrase_words: {'1': -0.09, '2': -0.12, '5': -0.08, '8': -0.08}
        prefix: {.: -0.07, '53': 0.07, '70': 0.09, hig: -0.06, mph: -0.12}
        shape: {.: -0.14, ..: -0.05, '00': 0.21, Aa: -0.13, aa: -0.2}
        shape+1: {.: 0.06, ..: -0.07, '00': -0.13, Aa: -0.11, aa: -0.13}
        shape+2: {.: -0.14, ..: -0.07, '00': -0.1, Aa: 0.12, aa: -0.07}
        shape-1: {.: -0.12, ..: -0.1, '00': -0.18, Aa: -0.08, aa: 0.11}
        shape-2: {..: -0.08, '00': -0.09, aa: -0.1}
        shapes: {. Aa: -0.1, .. Aa: -0.07, 00 .: 0.17, 00 aa: -0.11, Aa ..: -0.08, Aa 00: -0.08, Aa aa: -0.07, aa .: -0.13}
        shapes+1: {. .: -0.11, . Aa: 0.15, .. Aa: -0.06, 00 .: -0.12, Aa .: -0.06, Aa ..: -0.07, Aa 00: -0.1, Aa aa: -0.06,
          aa .: -0.1}
        shapes-1: {. .: -0.06, . Aa: -0.08, .. Aa: -0.06, 00 aa: -0.12, Aa ..: -0.08, Aa 00: 0.12, Aa aa: -0.18, aa .: -0.07,
          aa 00: 0.18}
        shapes-2: {. .: -0.05, .. Aa: -0.06, Aa ..: -0.06, Aa 00: -0.13, Aa aa: 0.16, aa .: -0.07}
        soon_after: {clear: -0.06, coastal: -0.14, forecast: -0.07, high: -0.07, mph: -0.11, patchy: -0.11, rain: -0.07, saturday: 0.04,
          tonight: -0.08, wind: -0.24}
        starts_bare_clause: {'yes': -0.4}
        starts_bare_field: {'yes': -0.4}
        starts_bare_line: {'yes': -0.3}
        starts_block: {'yes': -0.42}
        starts_clause: {'yes': -0.38}
        starts_field: {'yes': -0.39}
        starts_line: {'yes': -0.35}
        starts_phrase: {'yes': -0.16}
        starts_segment: {'yes': -0.17}
        starts_word: {'yes': -0.08}
        suffix: {.: -0.09, '...': -0.07, '53': 0.12, '70': 0.16, ear: -0.16, igh: -0.06, mph: -0.15}
        word: {.: -0.09, '...': -0.05, '53': 0.1, '70': 0.14, high: -0.07, mph: -0.12}
        word+1: {.: 0.09, '...': -0.09, forecast: -0.09, high: -0.12, mph: -0.19, tonight: -0.06}
        word+2: {.: -0.14, '70': -0.06, high: -0.08, wind: 0.21}
        word+3: {.: -0.09, '13': 0.06, '16': 0.12, '20': 0.12, '22': 0.1, '23': 0.14, high: -0.06, wind: -0.16}
        word-1: {.: -0.17, '...': -0.14, high: 0.06, mph: -0.15, near: 0.32, saturday: -0.05, wind: -0.2}
        word-2: {'...': -0.11, friday: -0.05, high: 0.21, mph: -0.08, tonight: -0.05, wind: -0.16}
        word-3: {.: -0.08, '...': -0.08, clear: 0.11, cloudy: 0.11, fog: 0.05, mph: -0.06, wind: -0.07}
        always: {'yes': -0.11}
      end:
        block_number: {'1': -0.06}
        calendar: {weekday: -0.06}
        calendar-2: {weekday: -0.06}
        clause_first: {coastal: -0.15, friday: -0.12, high: 0.2, mostly: -0.11, patchy: -0.08, saturday: -0.11, sunny: -0.06,
          today: -0.12, tonight: -0.12, wind: -0.22}
        clause_first+1: {clear: -0.05, friday: -0.09, high: -0.08, mostly: -0.07, patchy: -0.07, sunny: -0.05, wind: 0.13}
        clause_first-1: {clear: 0.09, coastal: -0.06, high: -0.15, light: 0.11, mostly: 0.11, patchy: 0.11, saturday: -0.05,
          tonight: -0.08, wind: -0.1}
        clause_has: {cloudy: -0.07, coastal: -0.1, forecast: -0.12, friday: -0.08, high: 0.15, light: -0.07, mostly: -0.08,
          mph: -0.16, near: 0.09, saturday: -0.08, sunny: -0.08, today: -0.07, tonight: -0.08, wind: -0.16}
        clause_words: {'1': -0.07}
        ends_bare_clause: {'yes': 0.32}
        ends_bare_field: {'yes': 0.31}
        ends_bare_line: {'yes': -0.36}
        ends_clause: {'yes': -0.41}
        ends_field: {'yes': -0.41}
        ends_line: {'yes': -0.53}
        ends_phrase: {'yes': -0.19}
        field_number: {'1': -0.11, '2': 0.12, '3': -0.11, '8': -0.04}
        gap: {block: -0.13, line: -0.08, none: -0.18}
        gap+1: {space: -0.2}
        gap+2: {none: -0.14, space: 0.08}
        gap-1: {block: -0.17, line: -0.1, none: -0.17}
        kind: {mark: -0.22, number: 0.3, word: -0.24}
        kind+1: {mark: 0.05, number: -0.15, word: -0.15}
        kind-1: {mark: -0.14, number: -0.22}
        line_case: {lower: -0.06}
        line_first: {coastal: -0.13, friday: -0.09}
        line_first-1: {friday: -0.09}
        line_has: {cloudy: -0.07, coastal: -0.11, forecast: -0.08, friday: -0.07, mph: -0.05, saturday: -0.05, sunny: -0.06}
        line_has+1: {saturday: 0.05}
        line_last: {word: -0.11}
        line_last-1: {word: -0.06}
        line_number: {'1': -0.09, '3': -0.05}
        line_pattern: {a: -0.09}
        line_pattern-1: {.a...a.: -0.07}
        line_words: {'5': -0.06}
        phrase_case: {title: -0.09}
        phrase_has: {clear: -0.05, cloudy: -0.09, coastal: -0.1, forecast: -0.16, friday: -0.07, mostly: -0.09, saturday: -0.05,
          sunny: -0.09, today: -0.09, tonight: -0.07}
        phrase_pattern: {.a...a.: -0.07, a: -0.1}
        phrase_words: {'1': -0.08, '2': -0.12, '8': -0.06}
        prefix: {.: -0.07, '53': 0.07, '70': 0.1, hig: -0.06, mph: -0.13}
        shape: {.: -0.14, '00': 0.21, Aa: -0.13, aa: -0.22}
        shape+1: {.: 0.16, ..: -0.06, '00': -0.13, Aa: -0.11, aa: -0.13}
        shape+2: {.: -0.14, ..: -0.07, '00': -0.1, Aa: 0.2, aa: -0.06}
        shape-1: {.: -0.12, ..: -0.09, '00': -0.19, aa: 0.19}
        shape-2: {.: 0.09, ..: -0.07, '00': -0.09, aa: -0.1}
        shapes: {. Aa: -0.1, .. Aa: -0.06, 00 .: 0.17, 00 aa: -0.1, Aa ..: -0.08, Aa 00: -0.07, Aa aa: -0.06, aa .: -0.14}
        shapes+1: {. .: -0.11, . Aa: 0.15, .. Aa: -0.06, 00 .: -0.11, Aa ..: -0.06, Aa 00: -0.1, Aa aa: -0.05, aa .: -0.1}
        shapes-1: {. .: -0.05, . Aa: -0.08, 00 aa: -0.12, Aa ..: -0.08, Aa 00: 0.13, Aa aa: -0.18, aa .: -0.07, aa 00: 0.18}
        shapes-2: {.. Aa: -0.05, Aa ..: -0.05, Aa 00: -0.14, Aa aa: 0.16, aa .: -0.07}
        soon_after: {coastal: -0.15, forecast: -0.06, mph: -0.1, saturday: 0.09, wind: -0.24}
        starts_bare_clause: {'yes': -0.4}
        starts_bare_field: {'yes': -0.39}
        starts_bare_line: {'yes': -0.27}
        starts_block: {'yes': -0.39}
        starts_clause: {'yes': -0.36}
        starts_field: {'yes': -0.39}
        starts_line: {'yes': -0.33}
        starts_phrase: {'yes': -0.16}
        starts_segment: {'yes': -0.15}
        suffix: {.: -0.09, '...': -0.06, '53': 0.12, '70': 0.16, ear: -0.15, mph: -0.16}
        word: {.: -0.09, '53': 0.1, '70': 0.14, high: -0.07, mph: -0.12}
        word+1: {.: 0.21, '...': -0.08, forecast: -0.08, high: -0.12, mph: -0.19}
        word+2: {.: -0.15, '70': -0.05, high: -0.06, wind: 0.2}
        word+3: {.: -0.09, '13': 0.06, '16': 0.12, '20': 0.12, '22': 0.11, '23': 0.14, high: -0.06, wind: -0.16}
        word-1: {.: -0.16, '...': -0.12, high: 0.13, mph: -0.15, near: 0.32, wind: -0.19}
        word-2: {.: 0.02, '...': -0.1, high: 0.22, mph: -0.07, wind: -0.16}
        word-3: {.: -0.07, '...': -0.08, clear: 0.11, cloudy: 0.11, fog: 0.06, mph: -0.05, wind: -0.07}
        always: {'yes': -0.1}
