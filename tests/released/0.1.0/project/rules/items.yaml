format: webfoot-rules
version: 1
method: values
match: '*/item/*'
training: {pages: 2, pages_with_records: 2, records: 2}
slots:
  name: {type: text, filled: 2}
  weight: {type: number, filled: 2}
  tag: {type: text, filled: 2}
notation: {decimal: .}
rules:
  slots:
    name:
      find:
      - units: runs
        start:
          definitions:
          - weight: 1.0
            covers: 2
            errors: 0
            rules:
            - {share: 0.3, tag: h1}
            - {share: 0.22, path: body>main>h1}
            - {share: 0.21, starts_tag: main}
            - {share: 0.15, class+1: about}
            - {share: 0.13, tag+1: p}
        end:
          definitions:
          - weight: 1.0
            covers: 2
            errors: 0
            rules:
            - {share: 1.0}
        longest: 1
        looks: [letters, no digits, word first]
    weight:
      find:
      - units: runs
        start:
          definitions:
          - weight: 1.0
            covers: 2
            errors: 0
            rules:
            - {share: 0.33, row_header: 'weight:'}
            - {share: 0.23, text+1: 'price:'}
            - {share: 0.16, pattern: 0 a}
            - {share: 0.13, tag: td, rank: '1'}
            - {share: 0.09, parent: tr 1, path: tbody>tr>td}
            - {share: 0.07, column: '2', tag+1: th}
        end:
          definitions:
          - weight: 1.0
            covers: 2
            errors: 0
            rules:
            - {share: 1.0}
        longest: 1
        looks: [digits, letters, number first]
    tag:
      list: true
      find:
      - units: runs
        start:
          definitions:
          - weight: 1.0
            covers: 4
            errors: 0
            rules:
            - {share: 0.27, tag: li}
            - {share: 0.23, in_tag: ul}
            - {share: 0.23, in_class: tags}
            - {share: 0.2, path: main>ul>li}
            - {share: 0.06, label: 'price:', pattern: a}
        end:
          definitions:
          - weight: 1.0
            covers: 4
            errors: 0
            rules:
            - {share: 1.0, ends_tag: li}
        longest: 1
        looks: [letters, no digits, word first]
