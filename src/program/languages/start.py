# Runs sys.argv[2] as a shell would, with the module path in sys.argv[1]. The module `site` is left
# out, since it takes longer than most checkers do.
def start():
    import _thread, builtins, sys

    main = sys.modules["__main__"].__dict__
    del main["start"]
    paths, script = sys.argv[1:3]
    sys.argv = sys.argv[2:]
    sys.path[:] = paths.split("\n")
    main["__file__"] = script
    builtins.exit = builtins.quit = sys.exit
    _thread.stack_size(8 << 20)

    def fail(failure):
        if failure.exc_type is not SystemExit:
            sys.excepthook(failure.exc_type, failure.exc_value, failure.exc_traceback)
            sys.stderr.flush()
            __import__("os")._exit(70)

    # The module `threading` takes its hook from here. Python itself would go on, and end with 0.
    _thread._excepthook = fail
    try:
        with open(script, "rb") as file:
            code = compile(file.read(), script, "exec")
        exec(code, main)
    except Exception as error:
        sys.excepthook(type(error), error.with_traceback(error.__traceback__.tb_next), error.__traceback__)
        # Python's own status for this is 1, which to testlib means a wrong answer.
        sys.exit(70)


start()
