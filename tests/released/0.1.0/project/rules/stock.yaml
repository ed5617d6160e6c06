format: webfoot-rules
version: 1
method: values
match: 127.0.0.1:45061
training: {pages: 2, pages_with_records: 2, records: 6}
slots:
  title: {type: text, filled: 6}
  price: {type: price, filled: 6}
  link: {type: text, filled: 6}
notation: {decimal: .}
rules:
  slots:
    title:
      overlaps: [link]
      find:
      - units: runs
        start:
          definitions:
          - weight: 1.0
            covers: 6
            errors: 0
            rules:
            - {share: 0.2, path: ul>li>a}
            - {share: 0.18, starts_tag: li}
            - {share: 0.18, starts_class: card}
            - {share: 0.17, in_tag: ul, starts_block: true}
            - {share: 0.13, class+1: price}
            - {share: 0.13, text+1: $0.0}
        end:
          definitions:
          - weight: 1.0
            covers: 6
            errors: 0
            rules:
            - {share: 1.0, ends_tag: a}
        longest: 1
        looks: [letters, no digits, word first]
    price:
      find:
      - units: runs
        start:
          definitions:
          - weight: 1.0
            covers: 6
            errors: 0
            rules:
            - {share: 0.24, tag: span}
            - {share: 0.24, class: price}
            - {share: 0.18, path: ul>li>span}
            - {share: 0.12, pattern: $0.0}
            - {share: 0.11, ends_tag: li}
            - {share: 0.11, ends_class: card}
        end:
          definitions:
          - weight: 1.0
            covers: 6
            errors: 0
            rules:
            - {share: 1.0, ends_tag: span}
        longest: 1
        looks: [digits, mark first, no letters]
    link:
      overlaps: [title]
      find:
      - units: addresses
        start:
          definitions:
          - weight: 1.0
            covers: 6
            errors: 0
            rules:
            - {share: 0.17, in_tag: main}
            - {share: 0.17, in_tag: ul}
            - {share: 0.17, in_tag: li}
            - {share: 0.17, in_class: stock}
            - {share: 0.17, in_class: card}
            - {share: 0.15, path: ul>li>a}
        longest: 1
        looks: [digits, letters, mark first]
  records:
    order: [link, title, price]
    new_record_after:
      price: [link]
    same_record_after:
      link: [title]
      title: [price]
    followed_by:
      (page edge): {link: 2}
      link: {title: 6}
      title: {price: 6}
      price: {link: 4, (page edge): 2}
