"""Tags and groups as a person might have written them."""

from tests.projects import write_files

TAGS_FILE, GROUPS_FILE = ".settings/metadata-tags.yaml", ".settings/groups.yaml"
TAGS = """# Метки команды
tags:
  - name: Важно   # не трогать
    color: "#FF0000"
    description: а | *б*

  # временная
  - name: Долг
    color: '#00FF00'
    description: null
assignments:
  Catalog.Товары:
    - Важно
    - Долг
  Справочник.склады: [Долг]
  Catalog.Удалённый: [Долг]
"""
GROUPS = """groups:
# сервер
- children:
  - CommonModule.СкладСервер
  description: null
  name: Сервер
  order: 1
  path: CommonModule
- children: []
  name: Обмен  # новая
  path: CommonModule/Сервер
- name: Клиент
  order: 0
  path: CommonModule
  children: [CommonModule.СкладКлиент, CommonModule.Нет]
"""


def project_folder(sample):
    return sample.sources.parent if sample.format == "edt" else sample.sources


def put(sample, path, content):
    write_files(project_folder(sample), {path: content})
    return project_folder(sample) / path
