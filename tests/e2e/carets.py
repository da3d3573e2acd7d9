"""Code with a mark where the caret stands."""

SERVER = "CommonModules/СкладВызовСервера/Module.bsl"
CLIENT = "CommonModules/СкладКлиент/Module.bsl"
OBJECT = "Catalogs/Товары/ObjectModule.bsl"
FORM = "Catalogs/Товары/Forms/ФормаЭлемента/Module.bsl"


def in_method(body, directive=""):
    return f"{directive}\nПроцедура Проба(Отказ)\n{body}\nКонецПроцедуры\n"


def saved_at_caret(sample, code, module=SERVER):
    """Save the code without its ¦, and give the arguments that name that place."""
    before, after = code.split("¦")
    sample.save(module, before + after)
    return {"modulePath": module, "line": before.count("\n") + 1, "column": len(before.rpartition("\n")[2]) + 1}
