# The settings of Zensical. build.py adds `nav` and `site_url`, and runs it in target/manual.
site_name: othello
site_description: A fast, safe Othello library for Python, with a Rust engine
docs_dir: pages
extra_css: [manual.css]

theme:
  font: false # So that a reader's browser asks no other site for anything.
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default, primary: green }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, primary: green }

validation:
  links: { not_found: warn, anchors: warn }

markdown_extensions:
  - tables
  - toc: { permalink: true }
  - pymdownx.highlight
  - pymdownx.superfences

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [../../python]
          options:
            allow_inspection: false
            extensions: [../../docs/site/tidy_api.py]
            filters: public
            inherited_members: true
            members_order: [__all__, source]
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_if_no_docstring: true
            show_labels: false
            show_object_full_path: true # So that a hit of the search names its class.
            show_root_toc_entry: false
            show_signature_annotations: true
            show_source: false
