// Tokens, suite files and the rider's flags.
#include "common/flags.h"
#include "common/token.h"
#include "random_cases.h"
#include "support.h"

namespace tests {
namespace {

template <typename Parse>
std::string complaint(Parse parse) {
    try {
        parse();
    } catch (const std::invalid_argument& error) {
        return error.what();
    }
    return "nothing was thrown";
}

TEST(Parsers, ATokenIsSlowestFirst) {
    const char* token =
        "complex_forward_len_19_16_16_single_ip_batch_3_istride_342_18_1_CI_ostride_342_18_1_CI_idist_6840_odist_6840_"
        "ioffset_0_0_ooffset_0_0";
    EXPECT_EQ(case_line(parse_token(token)),
              "c2c f32 ip 16x16x19 batch=3 idist=6840 odist=6840 istride=1x18x342 ostride=1x18x342");
    EXPECT_EQ(token_of(parse_token(token)), token);
    EXPECT_EQ(case_line(parse_token("real_inverse_len_8_half_op_batch_2_scale_odist_9_CB_istride_1_HP")),
              "c2r f16 op 8 batch=2 odist=9 scale=0.1239 iplanar callbacks");
    EXPECT_TRUE(parse_token("real_forward_len_8_single_op_batch_1_autoallocation_on").auto_allocation);
}

TEST(Parsers, FlagsAreSlowestFirstAndShortStridesAreTheFastest) {
    EXPECT_EQ(case_line(parse_any("rocfft-bench --length 5 6 8 -t 2 -o --double -b 2 --istride 20 2 --otype 4")),
              "r2c f64 op 8x6x5 batch=2 istride=2x20x120 oplanar");
}

TEST(Parsers, WhatIsPrintedReadsBack) {
    RandomCases cases(seed(), 4096);
    for (int round = 0; round < 100; ++round) {
        const Transform plain = cases.plain();
        EXPECT_EQ(token_of(parse_token(token_of(plain))), token_of(plain));
        for (const Transform& transform : {plain, cases.any_axes(), cases.trigonometric(), cases.convolution()}) {
            const Transform read = parse_case(case_line(transform));
            EXPECT_EQ(case_line(read), case_line(transform));
            for (const End end : {End::input, End::output})
                EXPECT_EQ(layout_of(read, end).strides, layout_of(transform, end).strides) << case_line(transform);
        }
    }
}

TEST(Parsers, SuiteFilesReadTheSameHoweverTheyAreSaved) {
    for (const char* text : {"## real\nr2c f32 op 8x6 batch=2 # a comment\n",
                             "\xEF\xBB\xBF## real\r\n\r\n \tR2C\tF32  OP 8X6\tBATCH=2\r\n",
                             "## real\rr2c f32 op 8x6 batch=2\r", "## real\r# mixed\rr2c f32 op 8x6 batch=2\n"}) {
        const std::vector<SuiteRow> rows = parse_suite(text, "suite");
        ASSERT_EQ(rows.size(), 1U);
        EXPECT_EQ(rows[0].group + ": " + rows[0].text, "real: r2c f32 op 8x6 batch=2");
    }
}

TEST(Parsers, ComplaintsNameTheLineAndTheCause) {
    const auto about = [](const char* line) {
        return complaint([&] { parse_suite(std::string("# first\r\n\r\n") + line, "a.txt", parse_any); });
    };
    EXPECT_EQ(about("c2c f31 op 8"), "a.txt:3: the precision 'f31' is not one of f32, f64, f16");
    EXPECT_EQ(about("c2c f32 op 8x"), "a.txt:3: '' is not a whole number below 2^64");
    EXPECT_EQ(about("c2c f32 op 8 batch=-1"), "a.txt:3: '-1' is not a whole number below 2^64");
    EXPECT_EQ(about("c2c f32 op 8 istride=1x8"), "a.txt:3: istride has 2 entries for 1 lengths");
    EXPECT_EQ(about("c2c f32 op 8 batches=2"), "a.txt:3: 'batches=2' is not a known key");
    EXPECT_EQ(about("c2c f32 op 8 batch=2 batch=3"), "a.txt:3: 'batch' is given twice");
    EXPECT_EQ(about("c2c f32 op 8 taps=3"), "a.txt:3: only a convolution or a correlation has a filter");
    EXPECT_EQ(about("--length 8 -b 2 -b 3"), "a.txt:3: --batchSize is given twice");
    EXPECT_EQ(about("--length 8 -b 2 3"), "a.txt:3: '3' belongs to no flag");
    EXPECT_EQ(about("--length 8 8x8"), "a.txt:3: --length: '8x8' is not a whole number below 2^64");
    EXPECT_EQ(about("c2c f32 op 8 scale=nan"), "a.txt:3: 'nan' is not a finite number");
    EXPECT_EQ(about("real_forward_len_8_single"), "a.txt:3: the token ends too soon");
    EXPECT_EQ(about("--length 8 --itype 2"), "a.txt:3: the input array type does not suit the transform");
    EXPECT_EQ(about("--length 8 --double --precision half"), "a.txt:3: --double and --precision exclude each other");
    EXPECT_EQ(complaint([] { parse_suite("\xFF\xFE", "a.txt"); }), "a.txt:1: the file is in UTF-16; save it as UTF-8");
    EXPECT_EQ(complaint([] { read_suite("/dev/null"); }), "/dev/null holds no transform");
    EXPECT_EQ(complaint([] { read_suite("/"); }), "cannot read /: Is a directory");
}

}  // namespace
}  // namespace tests
