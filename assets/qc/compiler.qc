// Both programs include this.

// Unless it is told not to optimise, Debian's fteqcc loses the first branch of a `? :`.
void(float yes) CheckCompiler = {
    local float branch;
    branch = yes ? 1 : yes + 1;
    if (branch != 1)
        error("This was compiled wrongly. Use fteqcc -O0");
};
