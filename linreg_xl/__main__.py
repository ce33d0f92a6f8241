from linreg_xl.cli import main

main(prog_name="linreg-xl")
