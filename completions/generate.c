/* A build tool: prints the completion script for a shell, from the options, GPUs and rules. */
#include "device/catalog.h"
#include "options/options.h"
#include "report/rule_pages.h"

#include <stdio.h>
#include <string.h>

static bool takes(enum option_id option, const char *value)
{
    return strcmp(options[option].value, value) == 0;
}

static bool takes_file(enum option_id option)
{
    return takes(option, "FILE") || takes(option, "DIR") || takes(option, "PATH") ||
           takes(option, "TARGET");
}

static void put_targets(void)
{
    printf("portable");
    for (size_t i = 0; i < product_count; i++)
        printf(" %s", products[i].name);
    for (size_t i = 0; i < alias_count; i++)
        if (!strchr(aliases[i].name, '.'))
            printf(" %s", aliases[i].name);
    for (size_t i = 0; i < architecture_count; i++)
        printf(" sm_%u", architectures[i].cc);
}

/* The first RULES of them are what --ignore takes. */
static void put_page_names(size_t count)
{
    for (size_t i = 0; i < count; i++)
        printf(" %s", rule_page_at(i).name);
}

/* The words that an option's value may be, targets and rules aside. */
static struct word choices(enum option_id option, enum command command)
{
    static const char *const fixed[OPTIONS] = {
        [OPTION_TYPE] = "float double half bf16 int int8 int16 int32 int64 uint8 float2 float4",
        [OPTION_ORDER] = "xyz zyx",
        [OPTION_INDEX_TYPE] = "int32 uint32 int64",
    };
    struct word words = word_printf("%s", fixed[option] ? fixed[option] : "");
    for (int format = 0; option == OPTION_FORMAT && format < NAMED_FORMATS; format++)
        if (commands[command].formats & BIT(format))
            words = word_printf("%s%s%s", words.s, *words.s ? " " : "", format_names[format]);
    return words;
}

/* The same for bash and fish, whose scripts have variables for the long lists. */
static struct word value_words(enum option_id option, enum command command)
{
    return takes(option, "TARGET")  ? (struct word){"$targets"}
           : takes(option, "RULES") ? (struct word){"$rules"}
                                    : choices(option, command);
}

static void each_option(enum command command, void (*put)(enum option_id, enum command))
{
    for (int option = 0; option < OPTIONS; option++)
        if (option_applies((enum option_id)option, command))
            put((enum option_id)option, command);
}

static void bash_value(enum option_id id, enum command command)
{
    const struct option_info *option = &options[id];
    if (!*option->value)
        return;
    printf("    %s:--%s", commands[command].name, option->name);
    if (option->letter)
        printf(" | %s:-%c", commands[command].name, option->letter);
    printf(") words=\"%s\" files=%d ;;\n", value_words(id, command).s, takes_file(id));
}

static void bash_name(enum option_id id, enum command command)
{
    (void)command;
    printf(" --%s", options[id].name);
}

static void put_bash(void)
{
    printf("# shellcheck shell=bash\n_cudacfg() {\n"
           "    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}\n"
           "    local words='' files=0 before='' targets='");
    put_targets();
    printf("'\n    local rules='");
    put_page_names(RULES);
    printf("'\n    if [[ $word == = ]]; then word=''\n"
           "    elif [[ $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
           "    elif [[ $word == -* ]]; then previous=option\n    fi\n"
           "    ((COMP_CWORD == 1)) && previous=first\n"
           "    case ${COMP_WORDS[1]}:$previous in\n    *:first) words='--help --version");
    for (int command = 0; command < COMMANDS; command++)
        printf(" %s", commands[command].name);
    puts("' ;;");
    for (enum command command = 0; command < COMMANDS; command++) {
        each_option(command, bash_value);
        printf("    %s:option) words='", commands[command].name);
        each_option(command, bash_name);
        puts("' ;;");
    }
    printf("    explain:*) words=\"");
    put_page_names(rule_page_count());
    puts("\" ;;\n    device:*) words=$targets files=1 ;;\n"
         "    kernels:* | batch:* | check:*) files=1 ;;\n    esac\n"
         "    [[ $word == *,* ]] && before=${word%,*},\n"
         "    mapfile -t COMPREPLY < <(\n"
         "        compgen -P \"$before\" -W \"$words\" -- \"${word##*,}\"\n"
         "        ((files)) && compgen -f -- \"$word\"\n    )\n"
         "    if ((files)); then compopt -o filenames 2>/dev/null; fi\n    return 0\n}\n"
         "complete -F _cudacfg cudacfg");
}

static void zsh_option(enum option_id id, enum command command)
{
    const struct option_info *option = &options[id];
    bool has_value = *option->value;
    if (option->letter)
        printf("        '*'{-%c%s,--%s%s}'", option->letter, has_value ? "+" : "", option->name,
               has_value ? "=" : "");
    else
        printf("        '--%s%s", option->name, has_value ? "=" : "");
    printf("[%s]", option->help);
    if (takes_file(id))
        printf(":%s:%s", option->value, takes(id, "TARGET") ? "_cudacfg_targets" : "_files");
    else if (takes(id, "RULES"))
        printf(":%s:_cudacfg_rules", option->value);
    else if (has_value)
        printf(":%s:(%s)", option->value, choices(id, command).s);
    puts("' \\");
}

static void zsh_operand(enum command command)
{
    printf("        '*:operand:");
    if (command == EXPLAIN) {
        putchar('(');
        put_page_names(rule_page_count());
        putchar(')');
    } else if (command == DEVICE) {
        printf("_cudacfg_targets");
    } else {
        printf(command == KERNELS || command == BATCH || command == CHECK ? "_files" : "()");
    }
    puts("' ;;");
}

static void put_zsh(void)
{
    printf("#compdef cudacfg\n\n_cudacfg_targets() {\n    compset -P '*,'\n    compadd -- ");
    put_targets();
    printf(
        "\n    _files -g '*.json'\n}\n\n_cudacfg_rules() {\n    compset -P '*,'\n    compadd --");
    put_page_names(RULES);
    puts("\n}\n\nif ((CURRENT == 2)); then\n    local -a known=(");
    for (int command = 0; command < COMMANDS; command++)
        printf("        \"%s:%s\"\n", commands[command].name, commands[command].summary);
    puts("    )\n    _describe command known\n    return\nfi\n\nshift words\n((CURRENT--))\ncase "
         "$words[1] in");
    for (enum command command = 0; command < COMMANDS; command++) {
        printf("%s)\n    _arguments \\\n", commands[command].name);
        each_option(command, zsh_option);
        zsh_operand(command);
    }
    puts("esac");
}

static void fish_option(enum option_id id, enum command command)
{
    const struct option_info *option = &options[id];
    printf("complete -c cudacfg -n '__fish_seen_subcommand_from %s' -l %s -d '%s'",
           commands[command].name, option->name, option->help);
    if (option->letter)
        printf(" -s %c", option->letter);
    if (*option->value)
        printf(" %s -a \"%s\"", takes_file(id) ? "-rF" : "-x", value_words(id, command).s);
    putchar('\n');
}

static void put_fish(void)
{
    printf("set -l targets ");
    put_targets();
    printf("\nset -l rules");
    put_page_names(RULES);
    printf("\ncomplete -c cudacfg -n '__fish_seen_subcommand_from explain' -a \"");
    put_page_names(rule_page_count());
    puts("\"\ncomplete -c cudacfg -f\n"
         "complete -c cudacfg -n '__fish_seen_subcommand_from kernels batch check' -F\n"
         "complete -c cudacfg -n '__fish_seen_subcommand_from device' -F -a \"$targets\"");
    for (enum command command = 0; command < COMMANDS; command++) {
        printf("complete -c cudacfg -n __fish_use_subcommand -a %s -d \"%s\"\n",
               commands[command].name, commands[command].summary);
        each_option(command, fish_option);
    }
}

int main(int argc, char **argv)
{
    static const struct {
        const char *shell;
        void (*put)(void);
    } scripts[] = {{"bash", put_bash}, {"zsh", put_zsh}, {"fish", put_fish}};
    for (size_t i = 0; argc == 2 && i < COUNT_OF(scripts); i++) {
        if (strcmp(argv[1], scripts[i].shell) == 0) {
            scripts[i].put();
            return fflush(stdout) != 0;
        }
    }
    fputs("usage: completions bash|zsh|fish\n", stderr);
    return 2;
}
