### Model-translated from en.ftl.

## The language itself

language-name = 简体中文
number-decimal-mark = .
number-group-mark = ,
date-time = { $year }年{ $month }{ $day }日 { $weekday } { $time } { $zone }
size = { $number } { $unit }
names-and-more = { $names } 及另外 { $more } 个
sentences = { $first }{ $second }
date-weekday =
    { $number ->
        [1] 周一
        [2] 周二
        [3] 周三
        [4] 周四
        [5] 周五
        [6] 周六
       *[7] 周日
    }
date-month =
    { $number ->
        [1] 1月
        [2] 2月
        [3] 3月
        [4] 4月
        [5] 5月
        [6] 6月
        [7] 7月
        [8] 8月
        [9] 9月
        [10] 10月
        [11] 11月
       *[12] 12月
    }

## Hints. Judgings store these ids and their arguments, so none may be renamed or removed

glyph-bad-byte = 不符合 UTF-8 的字节
glyph-space = 空格
glyph-tab = 制表符
glyph-nul-character = 空字符 NUL
glyph-vertical-tab = 垂直制表符
glyph-form-feed = 换页符
glyph-ctrl-z = 文件结束符 Ctrl-Z
glyph-terminal-escape-code = 终端转义码
glyph-control-character = 控制字符
glyph-no-break-space = 不换行空格
glyph-narrow-no-break-space = 窄不换行空格
glyph-full-width-space = 全角空格
glyph-typographic-space = 排版用空格
glyph-unicode-line-separator = Unicode 行分隔符
glyph-soft-hyphen = 软连字符
glyph-zero-width-space = 零宽空格
glyph-byte-order-mark = 字节顺序标记
glyph-zero-width-character = 零宽字符
glyph-text-direction-mark = 文字方向标记
glyph-typographic-minus-sign = 排版用减号
glyph-typographic-dash = 排版用横线
glyph-curly-quote = 弯引号
glyph-full-width-character = 全角字符
glyph-character = 字符
glyph-with-code = { $name }（{ $code }）
kind-rtf = RTF 文档
kind-word-or-excel = Word 或 Excel 文档
kind-pdf = PDF 文档
kind-web-page = 网页
kind-program = 编译好的程序
kind-image = 图片
kind-archive = 压缩包
kind-office = Word 或其他办公文档
kind-zip = zip 压缩包
kind-unmarked-utf16 = 没有字节顺序标记的 UTF-16 文本
kind-binary = 二进制文件
kind-source-code = 源代码
kind-utf32 = UTF-32 文本
hint-run-it = 这看起来是{ $kind }。请运行它，再提交它输出的内容。
hint-empty = 文件是空的。
hint-only-whitespace = 文件里只有空白字符。
hint-bad-byte = 第 { $line } 行含有{ $glyph }。请用 UTF-8 编码保存文件。
hint-odd-character = 第 { $line } 行含有{ $glyph }。
hint-own-input = 这是该测试点的输入。请提交你的程序输出的内容。
hint-not-text = 这看起来是{ $kind }。请以 UTF-8 纯文本提交输出。
hint-blank-first-line = 输出的开头多了一个空行，样例里没有。
hint-unlike-sample = 第一行的格式与样例不同，样例以“{ $label }”开头。
hint-case-unlike-sample = 有个单词的大小写与样例不同。
hint-decimal-comma = 第 { $line } 行把逗号当作了小数点。小数点请用“.”。
hint-only-format = 所有的值都正确，只是格式不对。{ $fault }
hint-extra-blank-line = 第 { $line } 行是多余的空行。
hint-missing-blank-line = 第 { $line } 行应该是空行。
hint-unexpected-space =
    { $place ->
        [start] 第 { $line } 行的行首有不该出现的{ $glyph }。
        [end] 第 { $line } 行的行末有不该出现的{ $glyph }。
       *[middle] 第 { $line } 行有不该出现的{ $glyph }。
    }
hint-missing-space =
    { $place ->
        [start] 第 { $line } 行的行首缺少空白字符。
        [end] 第 { $line } 行的行末缺少空白字符。
       *[middle] 第 { $line } 行缺少空白字符。
    }
hint-punctuation = 请检查第 { $line } 行的标点。
hint-number-format = 第 { $line } 行有个数的格式不同，请检查小数位数、零、正负号和分隔符。
hint-label-unlike-sample = 这一行的格式与样例不同，样例以“{ $label }”开头。
hint-label = 这一行的格式与要求不同，请对照样例检查它的开头。
hint-ends-early = 输出过早结束。
hint-goes-on = 输出的末尾有多余的内容。
hint-line-breaks = 值都相同，只是换行的位置不同。
hint-too-few-values = 第 { $line } 行的值太少。
hint-too-many-values = 第 { $line } 行的值太多。
hint-only-case = 只有大小写不同。
hint-case = 第 { $line } 行有个单词的大小写不对。
hint-not-a-number = 第 { $line } 行有内容不是有限的十进制数。
hint-case-number = 第 { $line } 行的数据编号不对。
hint-other-test = 这看起来是另一个测试点的输出。
hint-worthless = 输出合法，得 0 分。
checker-correct = 输出正确
checker-partial = 输出部分正确
checker-wrong = 输出不正确
checker-more = 另有 { $more } 条。
checker-case =
    { $status ->
        [right] 第 { $number } 组数据：正确。
        [wrong] 第 { $number } 组数据：错误。
        [missing] 第 { $number } 组数据：缺失。
        [invalid] 第 { $number } 组数据：不合法。
        [parsed] 第 { $number } 组数据：已解析。
        [read] 第 { $number } 组数据：已读取。
       *[other] 第 { $number } 组数据：{ $status }。
    }
checker-cannot-read = 校验器无法读取这份输出。

## How a file was read

glyph-end-of-line = 行末
encoding-marked = 带字节顺序标记的 UTF-8
encoding-binary = 二进制
encoding-not-utf8 = 非 UTF-8

## Refusals of what was sent

archive-empty = 是空的
archive-unknown = 不是 zip、tar 或 tar.gz 压缩包
archive-unread-kind = 是 { $kind } 格式的压缩包，系统不支持：请使用 zip 或 tar.gz
archive-fault = `{ $name }` { $fault }
archive-truncated = 不完整：文件过早结束，请重新复制或打包
archive-damaged = 已损坏（{ $cause }）
archive-path-leaves = 含有指向压缩包之外的路径 `{ $name }`
archive-long-name = 含有超过 { $max_path } 字节的名称
archive-name-twice = 含有两个 `{ $path }`，请删去重复的一个
archive-link-loop = 含有形成循环的链接 `{ $link }`
archive-long-header = 含有过长的名称或文件头
archive-encrypted = 已加密：请重新打包，不要设密码
archive-unread-method = 使用了不支持的压缩方法 { $method }：请用 Deflate 压缩，或打包为 tar.gz
archive-overlap = 已损坏（其中的文件相互重叠）
archive-unread-zip = 属于不支持的 zip 类型（{ $why }）
upload-unpacks-too-large = 上传的内容解压后超过了 { $flag } 设定的上限 { $limit }
upload-too-many-entries = 上传的内容超过了 { $limit } 项（文件、文件夹和链接）的上限
disk-nearly-full = 服务器的磁盘快满了：这次上传会使剩余空间少于 { $reserve }（--min-free-space），因此没有保存任何内容。请等有空间后再试。
archive-nested = { $name } 嵌套过深：压缩包里最多再套一层压缩包
archive-dead-link = `{ $name }` 含有链接 `{ $link }`，它指向压缩包之外或不存在的内容
outputs-conflict = { $one } 和 { $other } 内容不同，却都对应测试点 { $test }：请只提交一个。
outputs-ambiguous = { $file } 可能对应测试点 { $names } 中的任何一个：请用测试点的完整名称给它命名。
outputs-none = 没有提交任何文件
outputs-are-inputs = 没有文件与测试点对应，因为这些是输入，不是你的输出
outputs-unmatched = 没有文件与测试点对应（提交的是：{ $names }）
outputs-expected = { $cause }。文件名应为 { $expected }。
outputs-more-faults = 还有 { $more } 个类似的错误。
outputs-no-such-test = 没有名为 { $name } 的测试点。
outputs-from-zero = 文件似乎是从 0 开始编号的，但测试点从 1 开始：请重新编号，或去掉 { $name }。
outputs-not-chosen = 没有提交任何输出。请选择文件，或粘贴一份输出。
outputs-file-and-paste = 你同时提交了 `{ $file }` 和粘贴的文本，而一次挑战只接受一份输出。请去掉其中一个；这次没有消耗机会。
outputs-hold-input = `{ $file }` 的内容就是输入，因此没有消耗机会。如果你的输出确实与它相同，请把文件命名为 `{ $test }.out`。
set-never-live = 测试集 { $version } 从未启用过。
source-too-large = 每个源文件最大 { $largest_source }，最多 { $most_sources } 个。
input-changed = 测试点 { $tests } 的输入在你获取之后有了改动。请重新下载输入；这次没有消耗提交机会。
attempts-none-here = 本题在这里不提供挑战。
time-is-up = 你在本场比赛的时间已到。
attempt-not-ready = 专属输入还没准备好。这次没有消耗机会，请再试一次。
attempt-not-yours = 只有挑战者本人才能作答。
attempt-answered = 这次挑战已经提交过唯一的一份输出。请开始新的挑战。
outputs-not-sent = 没有提交任何输出。
outputs-locked = 有比赛使用本题期间，以前的输出会被锁定。
outputs-purged = 管理员已清除这次提交的文件。
others-submissions = 只有工作人员才能查看其他用户的提交。
answer-is-secret = 该测试点的答案不公开。
set-went-back = 管理员已回退到测试集 { $version }。
uploads-own-limit = 你已达到每位用户同时进行 { $most } 个上传的上限（--max-uploads）。
uploads-server-limit = 服务器已达到同时进行 { $most } 个上传的上限（--max-uploads）。
upload-too-many-parts = 一次上传最多包含 { $most } 个部分。
upload-too-large = 上传的内容超过了 { $limit } 的上限（{ $flag }）。
source-needed = 本场比赛要求每次提交都附上源文件（`source`）。
unranked-disqualified = 已被取消资格，不列入排行榜。
unranked-staff = 工作人员不列入排行榜。
tries-used-up = 你已用完本题的提交机会（{ $used } 次）。
tries-wait = 本场比赛的两次提交之间需要等待：还剩 { $retry_seconds } 秒。
downloads-own-limit = 你已达到每位用户同时进行 { $most_each } 个下载的上限。
downloads-too-many-zips = 正在下载的 zip 文件太多。
upload-stalled = 上传停滞或速度太慢，因此没有保存任何内容。
upload-broke-off = 上传中断，因此没有保存任何内容。
request-too-large = 这个请求不能超过 { $limit }。
field-too-large = 字段 `{ $field }` 不能超过 { $largest_document }。
file-name-too-long = 文件名不能超过 1,024 字节。
file-names-too-long = 一次上传的所有文件名合计不能超过 { $all_names }。
over-quota = 这会使你保存的输出超过 { $quota } 的配额（--user-quota）。管理员可以提高配额，或清除旧的输出。
account-erased = 该账号已被删除。
disk-full = 服务器的磁盘已满，因此没有保存任何内容。请等有空间后再试。
rate-reached = 上限为{ $limit }。请在 { $seconds } 秒后再试。
rate-submissions = 每分钟提交 { $most } 次（--submissions-per-minute）
rate-previews = 每分钟预览 { $most } 次（--submissions-per-minute）
rate-registrations = 同一地址每小时注册 { $most } 次（--registrations-per-hour）

## Refusals: accounts

name-empty = 用户名为空。
name-too-long = 用户名超过了 { $max_user_name } 个字符。
name-bad-character = 用户名 `{ $name }` 含有{ $what }：只能使用字母、数字和 _ . - @
name-bad-start = 用户名 `{ $name }` 必须以字母或数字开头。
character-space = 空格
character-shown = 字符 `{ $character }`
character-code = 字符 U+{ $code }
label-empty = { $what }为空。
label-too-long = { $what }超过了 { $max_label } 个字符。
label-control-character = { $what }含有控制字符 U+{ $code }。
registration-closed = 注册已关闭。请向管理员申请账号。
label-display-name = 显示名称
name-taken = 名称 { $name } 已被使用。
setup-link-used = 这个初始设置链接已被使用，或是以前启动时生成的。
password-not-current = 这不是你当前的密码。
sign-in-wrong = 用户名与密码不匹配。
account-disabled = 管理员已停用该账号。
tokens-too-many = 每位用户最多有 { $most_tokens } 个令牌。请先撤销一个。
label-token = 令牌名称
password-length = 密码长度须为 8 到 1,024 个字符。
sign-in-throttled = 该账号登录失败的次数太多。请在 { $retry_seconds } 秒后再试，或使用登录过该账号的浏览器，或请管理员解除等待。
sso-unreachable = 暂时无法连接登录服务。请稍后再试；如果你有密码，也可以用密码登录。
sso-refused = 未能通过登录服务登录：{ $cause }。
sso-several-accounts = 这里有多个账号使用你的邮箱地址。请联系管理员，只在你的账号上保留它。
sso-no-account = 这里没有为 { $email } 预留的账号
sso-unverified = 登录服务尚未验证你的邮箱地址
sso-closed = 注册已关闭，而且{ $why }。请向管理员申请账号。
sso-no-name = 没有可分配给你的用户名。请向管理员申请账号。
sso-stale = 这次登录是在其他浏览器中发起的，或已过期，或已被使用。请重新登录。
sso-declined = 未能通过登录服务登录（{ $why }）。

## Refusals: contests and teams

label-team = 队名
team-name-invisible = 队名含有不可见字符 U+{ $code }。
team-name-too-long = 队名超过了 { $longest_team_name } 个字符。
team-started = 队伍已开始答题，只有比赛负责人才能更改它。
team-full = 队伍已满：加入后将有 { $members } 名队员，而每队最多 { $most } 名。
teams-closed = 比赛已结束，只有比赛负责人才能更改队伍。
team-cannot-return = 你已被移出队伍，只有比赛负责人才能把你加回去。
team-disqualified = 该队伍已被取消本场比赛的资格。
team-none = 你不在任何队伍中。
team-has-ruling = 工作人员已对该队伍作出裁定，只有比赛负责人才能把你移出。
team-already = 你已经在一支队伍中。请先退出。
team-name-taken = 已有队伍或用户名叫 { $name }。
team-outsider = { $name } 不参加本场比赛，不能加入任何队伍。
team-member-disqualified = { $name } 已被取消本场比赛的资格。
team-worked-alone = { $name } 已开始单独答题，因此不能加入队伍。
team-worked-elsewhere = { $name } 已参与另一支队伍的答题，只能加入那支队伍。
message-length = 消息长度须为 1 到 4,000 个字符。
questions-too-many = 你有 { $most_open_questions } 个提问还没得到回复。请先等待回复。
sign-in-to-start = 请登录后再开始。
contest-not-started = 比赛尚未开始。
you-are-disqualified = 你已被取消本场比赛的资格。
team-removed = 你已被移出队伍。
contest-no-windows = 本场比赛没有个人时限，无需点击“开始”。
locked-by-other-contest = 另一场比赛也在使用本题，在它结束之前，本题在这里处于锁定状态。
locked-by-contest = 在比赛“{ $title }”（{ $slug }）结束并公布结果之前，本题不能练习。
locked-by-a-contest = 在使用本题的比赛结束之前，本题不能练习。
team-removed-cannot-submit = 管理员已把你移出队伍，在管理员把你加回去之前，你不能提交。
sign-in-for-scoreboard = 请登录后查看排行榜。
editorial-shut = 题解要等管理员开放后才能查看。
editorial-after-solving = 通过本题后即可查看题解。
team-of-disqualified = { $name } 所在的队伍已被取消资格。请先恢复资格，再作更改。

## Refusals: everything else

only-admins = 只有管理员才能这样做。
only-teachers = 只有教师和管理员才能这样做。
only-problem-owners = 只有管理员和题目负责人才能这样做。
only-contest-owners = 只有管理员和比赛负责人才能这样做。
only-contest-staff = 只有管理员和比赛的工作人员才能这样做。
only-class-owners = 只有管理员和班级负责人才能这样做。
only-account-keepers = 只有管理员才能这样做；通过导入名单创建该账号的教师也可以，前提是该账号不在别人的班级中。
not-found-file = 没有这个文件。
not-found-test = 没有这个测试点。
not-found-problem = 没有这道题目。
not-found-contest = 没有这场比赛。
not-found-published-set = 本题还没有已发布的测试集。
not-found-submission = 没有这次提交。
not-found-output-to-compare = 该测试点没有可供比较的输出。
not-found-source = 这次提交中没有这个源文件。
not-found-output = 该测试点没有输出。
not-found-attempt = 没有这次挑战。
not-found-editorial = 本题没有题解。
not-found-token = 没有这个令牌。
not-found-sso = 本评测系统没有启用单点登录。
not-found-team-code = 本场比赛中没有使用该邀请码的队伍。
not-found-address = 这个地址没有任何内容。
form-sent-before = 这个表单已经发送过，因此没有重复执行。当时显示的内容无法再次显示。
request-cross-site = 这个请求来自其他网站，因此被拒绝。
request-wrong-origin = 这个请求的 `Origin` 与 `Host` 不一致，似乎来自其他网站，因此被拒绝。如果评测系统位于代理之后，运维人员须在启动时用 `--public-url` 指定用户输入的地址，或让代理原样转发 `Host`。
request-wrong-method = 这个地址不接受该请求方法。
form-no-action = 表单没有指定本页面支持的操作。
form-needed = 此项必填。
form-long-text = 一段长文本
signed-out = 你已退出登录。要保留已填写的内容，请在另一个标签页登录，再重新发送表单。
server-outage = 评测系统暂时无法连接数据库或文件存储。已确认的内容都不会丢失。请稍后再试；如果你刚才在提交，请先看看提交记录里有没有它。原因已记入日志，请求编号为 { $request_id }。
server-failed = 服务器出错了，这不是你的问题。原因已记入日志，请求编号为 { $request_id }。

## Notices and messages

message-withdrawn = 这条消息已撤回，请忽略。
notice-inputs-replaced = “{ $problem }”中测试点 { $tests } 的输入已更换。请重新下载输入。你为它用掉的提交机会已退还。
notice-tests-removed = “{ $problem }”中的测试点 { $tests } 已移除。你为它提交的输出不再计入，既不加分也不扣分。
notice-score-changed = “{ $problem }”已重测。你之前提交的内容现在得 { $after } 分（满分 { $total }），原为 { $before } 分。
notice-values-changed = “{ $problem }”已重测，你之前提交的内容结果有变。
notice-judged-again = 你在“{ $problem }”中出现评测错误的提交已重测。
notice-mark-changed = 工作人员修改了你在“{ $problem }”的成绩。成绩和评语（如有）见题目页面。
notice-end-moved = 比赛的结束时间改为 { $time }。如果你有加时，会在此基础上顺延。
notice-own-end-moved = 你的结束时间改为 { $time }。
message-question = 提问
message-notice = 通知
message-follow-up = 补充
message-reply = 回复
message-announcement = 公告
message-public = 所有人可见
message-private = 不公开
message-heading = { $kind }，{ $readers }
message-heading-corrected = { $kind }，{ $readers }，已更正
message-heading-withdrawn = { $kind }，{ $readers }，已撤回
done-password = 密码已修改。
done-revoked = 令牌已撤销。
done-started = 已开始计时。
done-sent = 已发送。
done-in-team = 你已加入队伍。
done-left-team = 你已退出队伍。
done-given-up = 这次挑战已结束。
done-repeated = 该表单已经发送过，因此这次没有执行。如果想再做一次，请重新加载它所在的页面。

## Verdicts and marks

uncounted-attempt-expired = 挑战已超时
uncounted-samples-only = 仅样例
uncounted-stored-inputs = 仅挑战计分
uncounted-void = 已作废
uncounted-late = 迟交
uncounted-void-why = 工作人员已将它作废：不计分，也不消耗提交机会。
uncounted-attempt-expired-why = 它是在挑战超时后提交的：会保留，但不计分。
uncounted-late-why = 它是在截止时间后提交的：会保留，但不计分。
uncounted-samples-only-why = 只提交了样例。样例不消耗提交机会，也不计分。
uncounted-stored-inputs-why = 本场比赛只有挑战计分，固定输入的输出不计分。
change-tests-added = 新增测试点：{ $count }
change-tests-removed = 移除测试点：{ $count }
change-inputs = 更换输入：{ $count }
change-answers = 更正答案：{ $count }
change-rule = 新的比较规则
change-checker = 新的校验器
change-scoring = 新的计分方式
verdict-accepted = 通过
verdict-wrong-answer = 答案错误
verdict-partial = 部分正确
verdict-missing = 未提交
verdict-judge-error = 评测错误
verdict-right = 正确
verdict-withheld = 暂不公布
verdict-judging = 评测中
verdict-queued = 等待评测
verdict-valid-outputs = { $count } 份合法输出
verdict-tests-right = { $count } 个测试点正确
progress-solved = 已通过
progress-handed-in = 已提交
progress-points-at-the-end = 结束后给分
progress-tried = 尝试过
verdict-late-loss = 迟交：−{ $percent }%
verdict-no-score = 不计分：{ $why }
progress-points = { $score } 分
progress-of = { $score } / { $total }
progress-by-hand = { $points }，人工给分
progress-late = { $points }，迟交
score-out-of = { $score } <small>/ { $total }</small>
countdown-days = { $days } 天

## How a problem is judged

group-sum = 每个测试点各得其分
group-min = 取最低分
group-max = 取最高分
group-all-or-nothing = 全对才得分
part-marks-lines = 每个测试点按正确行数的比例得分。
part-marks-cases = 每个测试点按正确数据组数的比例得分。
rule-lines = 逐行比较；行内空白不限
rule-tokens = 逐词比较；空白和换行不限
rule-exact = 逐行比较，空白也须一致
rule-ignores-case = { $rule }；不区分大小写
rule-without-tolerance = { $rule }。
rule-absolute = { $rule }；数值允许 { $absolute } 的绝对误差。
rule-relative = { $rule }；数值允许 { $relative } 的相对误差。
rule-either = { $rule }；数值允许 { $absolute } 的绝对误差或 { $relative } 的相对误差。
group-on-its-own = { $how }。
group-requires = { $how }，且要求 { $required } 全部正确。
group-breaks = 一旦某个测试点没有合法输出，它之后的测试点都不得分。
group-voids-itself = 每个测试点都有合法输出后，本组才得分。
group-voids-problem = 本组每个测试点都有合法输出后，各组才能得分。
goal-higher = 值越大越好。
goal-lower = 值越小越好。
goal-raw = 测试点的得分就是它的值。
goal-relative = 测试点按与目前最优值的比例得分，因此有人做得更好时，得分可能下降。
goal-target = 测试点按与目标值的比例得分，最多得满分。

## A problem

test-withheld = 已提交，结果暂不公布
test-not-needed = 无需提交
target = 目标值
baseline = 基准
attempt-time-is-up = 你的时间已到，不能再开始挑战。
attempt-no-try = 你已没有可用于挑战的提交机会。
attempt-after-wait = 等待结束后即可开始挑战。
duration-unlimited = 不限
duration-minutes = { $minutes } 分钟
duration-seconds = { $seconds } 秒
choice-handed-in = { $test }（已提交）
choice-right = { $test }（已正确）
pasted-text = 粘贴的文本

## Charts and filters

chart-leaders-solved = 领先者的通过题数
chart-leaders-points = 领先者的得分
chart-own-solved = 你的通过题数
chart-own-points = 你的得分
chart-score = 得分走势
filter-any = 全部
filter-late = 迟交
filter-on-time = 按时

## Scripts. They fill the arguments in, so these cannot choose by number

script-copy = 复制
script-copied = 已复制
script-chosen = 将要提交的内容
script-remove = 移除
script-remove-named = 移除 { $name }
script-for-test = { $name }，对应测试点 { $test }
script-source = { $name }（源代码）
script-more-files = 其他文件：{ $count } 个
script-pasted = 粘贴的文本
script-large-archive = 这个压缩包较大，提交时才会与测试点对应。
script-unread-drop = 拖入的内容有一部分无法读取。请改为选择文件。
script-odd-reply = 服务器返回了 { $status }。没有保存任何内容。
script-not-sent = 上传没有成功。请重新提交；如果文件在选择之后有改动，请先重新选择。

## Slips

address = 网址

## The template site_footer.html

language = 语言
follow-my-browser = 跟随浏览器
api-reference = API 文档

## The template site_header.html

skip-to-the-content = 跳到正文
site = 网站
problems = 题目
contests = 比赛
history = 提交记录
marks = 成绩
admin = 管理
teaching = 教学
account = 账号
news = 动态
sign-out = 退出登录
sign-in = 登录
register = 注册

## The template attempt.html

attempt-title = 挑战：{ $title }
attempt-heading = 挑战：<a>{ $title }</a>
attempt-is-answered = 这次挑战已经提交过唯一的一份输出。<a>查看结果</a>。
start-another-attempt = <a>开始新的挑战</a>。
attempt-untimed = 这次挑战不限时。准备好后提交一份输出即可。
time-left = 剩余 { $time }
attempt-deadline = 请在 { $time } 之前提交一份输出。超时的挑战按答错处理。
attempt-ran-out = 这次挑战已于 { $time } 超时或被放弃，按答错处理。现在提交的输出会保留，但不计分。
get-your-input = 1. 获取你的输入
download-attempt-in = 下载 attempt.in
submit-your-output = 2. 提交你的输出
output-under-any-name = 输出文件，文件名不限
paste-it-instead = 改为粘贴
output = 输出
your-programs-source-files = 你的程序的源文件
attempt-source-help = 本场比赛要求提交源代码。它只会被保存，不会被运行。
file-was-read-as = { $file } 的编码识别为：{ $encoding }。行数：{ $lines }。
yours-begins = 你的输出开头
the-samples-begins = 样例输出开头
the-checker-reads = 校验器读到的内容
attempt-not-used-up = 这次挑战仍可作答。
submit = 提交
see-how-it-is-read = 先预览读取结果
clear = 清空
give-up-question = 要放弃这份输入吗？这次挑战将按答错处理。
give-this-input-up = 放弃这份输入
give-up-help = 这次挑战将按答错处理，之后你可以开始新的挑战。

## The template contest.html

problems-of = “{ $title }”的题目
ready = 准备好了吗？
window-offer = 从点击“开始”起，你有 <b>{ $minutes } 分钟</b>，最晚到 { $time } 为止。
no-pause-for-teams = 计时不能暂停，且全队共用。
no-pause = 计时不能暂停。
start-button = 开始
problems-after-pressing-start = 开赛后即可点击“开始”，点击后题目会显示在这里。
problems-at-the-start = 开赛时题目会显示在这里。
see-no-problem-here = 这里没有你可以查看的题目。
sign-in-for-problems = <a>登录</a>后查看题目。
weight = 权重 { $weight }
rules = 规则
starts-at = 开始时间
for-you = 你的当地时间：
freeze = 封榜时间
end = 结束时间
your-end = 你的结束时间
window = 个人时限
minutes-from-your-start = 从你点击“开始”起 { $minutes } 分钟
late-work = 迟交
late-work-rule =
    { $period ->
        [hour] 每迟一小时（不足一小时按一小时计）扣满分的 { $percent }%，最晚到 { $time }。迟交不会降低已有的成绩。
       *[day] 每迟一天（不足一天按一天计）扣满分的 { $percent }%，最晚到 { $time }。迟交不会降低已有的成绩。
    }
scoring = 计分方式
scoring-icpc = 先比通过题数，再比罚时：每题通过时的分钟数，加上此前每次错误提交的 20 分钟。
scoring-best = 按得分排名。每个测试点取你最好的输出。
scoring-last = 按得分排名。每个测试点取你最后一次的输出。
teams = 队伍
team-size-rule = 每队最多 { $team_size } 人，共用提交机会
scoreboard = 排行榜
scoreboard-own-row = 你只能看到自己的一行
open-to-spectators = 对观众开放
inputs = 输入
inputs-personal = 每人专属且限时。只有挑战计分。
tries = 提交机会
tries-rule = 每题 { $most } 次
wait = 提交间隔
wait-rule = 两次提交间隔 { $wait_seconds } 秒
verdicts = 评测结果
withheld-until-the-end = 结束前暂不公布
source-code = 源代码
needed-with-each-try = 每次提交都须附上
owners = 负责人
assistants = 助理
open-to = 参赛范围
open-to-everyone = 所有人：提交即参赛

## The template contests.html

archived-contests = 已归档的比赛
contests-and-homework = 比赛与作业
new-homework = 新建作业
new-contest = 新建比赛
none-is-archived = 没有已归档的比赛。
no-contests-for-staff = 还没有比赛。比赛就是一组有起止时间的题目，因此也可以用作作业。
no-contests-for-strangers = 没有对所有人开放的比赛。<a>登录</a>后可查看你所在班级的比赛。
no-contests = 还没有给你安排比赛或作业。可以先去<a>练习</a>。
the-current-contests = 当前的比赛

## The template difference.html

no-line = 没有这一行
test-side-by-side = 测试点 { $test } 并排对比
test-of = “{ $title }”的测试点 { $test }
back-to-the-submission = 返回提交详情
first-difference-line = 第一处不同在第 { $line } 行。
around-the-first-difference = 第一处不同附近的内容
line = 行
expected = 期望输出
your-output = 你的输出
difference-help = 第一个不同的词标有下划线。
stands-for = <code>{ $symbol }</code> 表示：{ $name }。
output-matches-answer = 输出与答案一致。

## The template download.html

download = 下载
you-are-signed-in = 你已登录
your-download-is-starting = 下载即将开始。
download-it-again = 重新下载
go-to-the-problems = 前往题目列表

## The template editorial.html

editorial-title = 题解：{ $title }
back-to-the-problem = 返回题目

## The template error.html

not-here = 找不到页面
not-open-to-you = 你无权访问
server-could-not = 服务器无法完成该操作
that-did-not-work = 操作没有成功

## The template history.html

everyones-submissions = 所有人的提交
submissions-as-staff = 你的比赛中的提交，以及你自己的提交
your-submissions = 你的提交
problems-slug = 题目标识
problem = 题目
verdict = 评测结果
contest = 比赛
user-name = 用户名
deadline = 截止时间
filter = 筛选
no-submission-matches = 没有符合条件的提交。<a>显示全部</a>。
no-submissions = 还没有任何提交。<a>选一道题</a>开始吧。
submissions = 提交
when = 时间
user = 用户
sent-by = 提交者
tests = 测试点
result = 结果
score = 得分
for-team = 代表 { $team }
in-contest = 比赛：{ $contest }
score-on-its-own = 单次得分 { $score }
an-attempt = 挑战

## The template messages.html

messages-title = 消息：{ $title }
messages = 消息
new = 新
asked-by = 提问者：{ $user }
no-reply-yet = 暂无回复。
reply-label = 回复
reply-privately = 私下回复
reply-to-everyone = 公开回复
correct-follow-up-withdraw = 更正、补充或撤回
no-messages = 公告和对提问的回复会显示在这里。
announcement = 公告
announcement-help = 公告会显示在每个页面的顶部，直到该用户读过为止。
announce = 发布
your-question = 你的问题
question-help = 除非工作人员公开回复，否则只有他们能看到。你的名字不会公开。
ask = 提问

## The template news.html

earlier-news = 更早的动态
no-news = 比赛消息和重测通知在你读过之后会保存在这里。

## The template own_marks.html

your-marks = 你的成绩
total = 总计
due = 截止于 { $time }
not-pressed-start = 你还没有点击“开始”。
no-marks = 班级布置作业后，你的成绩会显示在这里。

## The template problem.html

editorial = 题解
edit = 编辑
inputs-and-submitting = 输入与提交
read-the-statement-pdf = 阅读题面（PDF）
no-statement = 本题没有题面。
write-one = <a>编写题面</a>。
attachment = 附件：<a>{ $name }</a>
sample = 样例 { $number }
input = 输入
sample-is-cut = 这里只显示开头部分。完整内容在输入的 zip 压缩包中。
how-it-is-judged = 评测方式
judged-by-scorer = 评分器会为每份合法输出给出一个值。
judged-by-checker = 每份输出由校验器评判。
encoding-is-free = 换行符类型和文件编码不影响结果。
group = 分组
points = 分值
credit = 来源：{ $credit }
solve-it = 解题
sign-in-to-solve = 登录后即可下载输入并提交输出。
see-the-contests = <a>查看比赛</a>。
input-replaced = 测试点 { $tests } 的输入在你下载之后已更换。请重新下载后再提交。
sending-after-the-end = 你的时间已到。现在提交的内容会保留并标为迟交，但不计分。
sending-late = 已过截止时间。在接下来的 { $time } 内提交，会扣满分的 <b>{ $loss }%</b>。这不会降低你已有的成绩。
late-work-soon =
    { $period ->
        [hour] { $time } 后开始算迟交，每迟一小时（不足一小时按一小时计）扣满分的 { $percent }%。
       *[day] { $time } 后开始算迟交，每迟一天（不足一天按一天计）扣满分的 { $percent }%。
    }
tries-left = 剩余提交机会：<b>{ $left }</b> 次。
next-try-in = { $time } 后可以再次提交。
samples-cost-none = 样例不消耗提交机会。
try-stored-inputs = 先试试固定输入（不计分）

## The template problem_attempt.html

take-an-attempt = 进行挑战
or-take-an-attempt = 或者进行挑战
take-timed-attempt = 或者进行限时挑战
attempt-offer = 你会得到一份专属输入，只能为它提交一份输出，作答时间：{ $duration }。它的分值等于整道题的分值。
go-on-with-attempt = 继续挑战
attempt-timer-help = 请先准备好程序：计时会立即开始。
start-an-attempt = 开始挑战
your-latest-attempts = 你最近的挑战

## The template problem_solve.html

get-the-inputs = 1. 获取输入
download-all-zip = 全部下载（zip）
skip-to-the-form = 跳到表单
inputs-with-results = 各个输入及你的结果
input-with-result = { $result }。下载输入，{ $size }
tests-are-cut = 共 { $count } 个测试点，显示前 { $shown } 个。
inputs-do-not-score = 点击测试点可下载其输入。它们的结果不计分。
inputs-not-needed = 本题已在挑战中通过，无需再为这些输入提交输出。
values-help = 点击名称可下载输入，点击最优值可查看对应的提交。
last-output-counts = 这里以你<b>最后一次</b>的输出为准。
last-results-help = 每个测试点显示你<b>最后一次</b>的结果（这里以它为准），点击可下载输入。
best-results-help = 每个测试点显示你最好的结果，点击可下载输入。
withheld-legend = ? 表示该输出的结果暂不公布。
your-best-outputs = 你的最优输出
submit-your-outputs = 2. 提交你的输出
files-or-zip = 文件或 zip 压缩包；也可以把文件夹拖到这里
naming-help = 请按输入给文件命名：<code>{ $test }.in</code> 对应 <code>{ $test }.out</code>。提交多少个测试点都可以。
paste-one-output = 粘贴一份输出
test = 测试点
file-for-each-test = 为每个测试点选择文件
source-help = 本场比赛要求每次提交都附上源代码。它只会被保存，不会被运行。
file-for-test = { $file } → 测试点 { $test }
and-more = 另有 { $count } 个
ignored = 已忽略：{ $files }
no-output-for = 缺少输出：{ $tests }
nothing-was-stored = 没有保存任何内容。
check-the-names-first = 先检查文件名

## The template problem_values.html

inputs-with-values = 各个输入及你的最优值
last-value = 最后一次
your-best = 你的最优值
download-the-input = 下载输入，{ $size }
not-valid = 不合法

## The template problems.html

new-problem = 新建题目
problems-lead = 下载题目的输入，在自己的电脑上用任意编程语言求解，再提交输出。
title-or-tag = 标题或标签
tagged = 标签：{ $tag }
only-unsolved = 只看未通过
search = 搜索
no-problem-matches = 没有符合条件的题目。<a>显示全部</a>。
no-problems = 没有开放练习的题目。去<a>比赛</a>里看看吧。
closed = 已关闭
hidden-until-a-contest = 比赛前隐藏
in-a-contest = 比赛中
all-contests-and-homework = 全部比赛与作业

## The template profile.html

profile = 个人主页
problems-solved = 通过题数
outputs-stored = 已保存的输出
stored-of-quota = { $stored } <small>/ { $quota }</small>
groups = 分组
download-own-data = <a>下载你的全部数据</a>：账号、提交、成绩和提问。
no-score-yet = 你的得分走势会显示在这里。<a>选一道题</a>开始吧。
problems-you-have-tried = 你尝试过的题目
tried-problems-help = 这些是你在所有比赛和练习中的最好结果。每场比赛按自己的规则计分，成绩见该比赛的页面。

## The template register.html

set-up = 初始设置
register-title = 注册
create-the-first-admin = 创建第一位管理员
first-admin-help = 该账号可以出题、举办比赛和管理用户。此链接只能使用一次。
user-name-help = 可用字母、数字和 _ . - @，不能有空格。
display-name-optional = 显示名称（选填）
shown-on-scoreboards = 会显示在排行榜上。
password = 密码
password-help = 至少 8 个字符。
create-the-admin = 创建管理员

## The template scoreboard.html

scoreboard-title = 排行榜：{ $title }
board-frozen = 此后的提交无论对错，都显示为待定。
board-as-public = 这是其他人看到的排行榜。<a>显示全部结果</a>。
board-as-staff = 你能看到全部结果。在其他人看来，封榜后的提交显示为待定。<a>查看他们的排行榜</a>。
own-rank = 加载本页时，你排在第 <b>{ $rank }</b> 名。
export-as-csv = 导出 CSV
export-as-json = 导出 JSON
projector-view = 投影模式

## The template settings.html

password-and-tokens = 密码与令牌
current-password = 当前密码
new-password = 新密码
new-password-help = 至少 8 个字符。你在其他浏览器中会退出登录。
revoke-tokens-too = 同时撤销我的 API 令牌
revoke-tokens-help = 知道你密码的人可能创建过令牌。撤销后，outjudge 命令需要重新登录。
change-the-password = 修改密码
api-tokens = API 令牌
tokens-help = 有了令牌，<code>outjudge</code> 命令或你自己的脚本就能通过 <a>API</a> 以你的身份操作。
token-shown-once = 请现在复制，它不会再次显示。
what-is-it-for = 用途
make-a-token = 创建令牌
revoke-named = 撤销 { $label }
revoke = 撤销

## The template sign_in.html

sign-in-at-school = 用学校账号登录
or-with-password = 或者，如果你有本评测系统的密码：
no-account-yet = 还没有账号？
forgotten-password = 忘记密码可以请管理员重置。

## The template submission.html

submission-title = “{ $title }”的提交
submission-heading = “<a>{ $title }</a>”的提交
team-now-has = { $team } 的当前成绩
you-now-have = 你的当前成绩
user-now-has = { $user } 的当前成绩
this-submission = 本次提交
outputs-valid = 合法的输出
outputs-on-target = 达标的输出
outputs-right = 正确的输出
right-of-sent = { $right } <small>/ 共提交 { $sent } 份</small>
sent-by-user = 提交者：{ $user }
verdict-awaited = 你的输出已妥善保存。评测结果会显示在这里。
outputs-received = 你为 { $tests } 提交的输出已保存。
withheld-while-closed = 结果暂不公布，要等所有人本题的时间都结束，且本题开放练习之后。
staff-can-accept = 工作人员仍可以接受这次提交。
submission-late-loss = 这次提交晚于截止时间，扣满分的 { $loss }%。它不会降低已有的成绩，工作人员也可以免除扣分。
over-the-limit = { $user } 已用完本题的提交机会。接受这次提交会使其超出次数上限。
judge-error-help = 这是评测系统出错，不是你的问题。出错的测试点不会对你不利，工作人员可以重测。其他测试点的评测结果保持不变；只有存在这样的测试点时，才会消耗一次提交机会。
group-score = { $name }：{ $score } / { $points }
value = 值
details = 详情
your-file = 你的文件
share-of-marks = 得到 { $percent }% 的分数。
output-not-valid = 输出不合法。
first-wrong-line = 第一处错误在第 <b>{ $line }</b> 行。
you-wrote = 你输出的是 <code>{ $found }</code>。
expected-was = 期望输出：<code>{ $expected }</code>
side-by-side = 并排对比
new-best = 新的最优值
best-since-then = 它曾是新的最优值。现在的最优值：<a>{ $value }</a>。
no-improvement-on = 没有优于 <a>{ $value }</a>。
best-so-far = 你目前的最优值是 <a>{ $value }</a>。
their-best-so-far = 提交者目前的最优值是 <a>{ $value }</a>。
for-the-problems-owners = 给题目负责人的信息：{ $note }
no-valid-output-yet = 还没有合法输出：{ $tests }。
not-on-target-yet = 尚未达标：{ $tests }。
not-right-yet = 尚未正确：{ $tests }。
results-add-up = 各次提交的结果会累计，因此可以只提交这些测试点。
ignored-files = 以下文件不对应任何测试点，已忽略：{ $files }
download-the-outputs = 下载输出
download-file = 下载 { $file }
judge-it-again = 重测
accept-over-limit = 超出次数上限仍接受
accept-it-though-late = 接受迟交
restore-it = 恢复
void-it = 作废
judgings = 评测记录
test-set = 测试集 { $test_set }
judging-on-its-own = 单次得分：{ $score }
withheld-for-now = 在所有人本题的时间都结束之前，结果暂不公布。

## The template teams.html

teams-title = 队伍：{ $title }
contest-without-teams = 本场比赛是个人赛。
no-teams = 还没有队伍。用户可以自己组队，也可以由你来创建。
no-members = 没有队员
removed-members = 已被移出，不能提交：{ $removed }
disqualified = 已取消资格
at-work = 已开始答题
move-a-user = 调整用户的队伍
team = 队伍
move-user-help = 填写新的队名会创建队伍。结果和提交机会归队伍所有，因此队伍开始答题后，队员不能再加入其他队伍。
put-in-team = 加入该队伍
take-them-out = 移出队伍
teams-by-roster = 要批量分队，请<a>导入名单</a>，其中须有标题为 <code>team</code> 的一列。
members = 队员
members-of-size = { $count } / { $size }
code = 邀请码
team-code-help = 其他人凭它加入。
team-shares = 全队共用提交记录、提交机会和提问。
team-join-first = 请先等所有人加入：一旦有人提交，就只有比赛负责人才能更改队伍。
leave-the-team = 退出队伍
working-alone = 你已开始单独答题，因此在本场比赛中不能加入队伍。
teams-lead = 每队最多 { $size } 人。你也可以单独参赛，但单独提交过之后就不能再加入队伍。
make-a-team = 创建队伍
its-name = 队名
make-team-help = 你会得到一个邀请码，供其他人加入。
make-the-team = 创建队伍
join-a-team = 加入队伍
its-code = 邀请码
join-team-help = 每位队员都能看到邀请码。
join-the-team = 加入队伍

## The template account_top.html

your-account = 你的账号

## The template chart.html

chart-label = { $title }，最高 { $top }

## The template contest_list.html

from-to = { $from } 至 { $to }

## The template contest_status.html

badge-disqualified = 你已被取消资格
questions-without-a-reply = 待回复的提问：{ $count }
latest-reply = 最新回复
latest-message = 最新消息

## The template contest_top.html

manage = 管理
settings = 设置

## The template faults.html

conflict = 在你打开页面之后，有人修改了这项内容。
it-is-now-empty = 它现在是空的。
it-now-reads = 现在的内容是：
conflict-help = 你填写的内容在上方。再次发送表单即可用它覆盖。
files-lost = 文件无法退回给浏览器，请重新添加：{ $files }。

## The template frozen.html

results-withheld = 结果暂不公布
scoreboard-frozen = 已封榜

## The template languages.html

original = 原文

## The template mark.html

mark-by-hand = 工作人员已人工给分：<b>{ $mark }</b>。
mark-after-late-loss = 因迟交扣 { $loss } 分，成绩为 <b>{ $mark }</b>。

## The template mark_reasons.html

earned-before-hand-mark = 人工给分。输出本身的得分为 { $score }。
earned-before-late-loss = 输出本身的得分为 { $score }，因迟交扣除 { $loss }。

## The template no_team.html

in-no-team = 你不在任何队伍中。请在提交前<a>创建或加入队伍</a>，否则将单独参赛。

## The template pager.html

pages = 分页
first-page = 第一页
next-page = 下一页

## The template phase.html

starts-in = { $time } 后开始
late-work-ends-in = { $time } 后停止接受迟交
not-started-closes-in = 尚未开始；{ $time } 后关闭
ends-in = { $time } 后结束
ended = 已结束

## The template problem_mark.html

not-solved = 未通过

## The template ran_out.html

ended-unanswered = 已结束，未作答

## The template sending.html

upload = 上传

## The template sheet_mark.html

unit-solved = 题已通过

## The template standings.html

only-own-row = 本场比赛中你只能看到自己的一行。
only-own-row-and-no-points = 本场比赛中你只能看到自己的一行，相对得分要到结束后才显示。
board-after-start = 点击“开始”后才会显示排行榜。
board-empty = 排行榜上还没有人。提交一次即可上榜。
no-row-yet = 你还没有上榜。
standings = 排名
rank = 名次
name = 名称
solved-column = 通过数
penalty = 罚时
solved-in-minute = { $minute } 分钟
set-by-hand = 人工给分
cell-late = 迟交
tries-pending = { $count } 次待定
tries-count = { $count } 次提交
the-reference-outputs = 参考输出
legend-first-or-best = 最先通过，或最优值
legend-first = 最先通过
legend-solved = 已通过
legend-rejected = 未通过
legend-missing = 有测试点未提交
legend-pending = 结果尚未公布
the-top = 回到榜首

## The template unread.html

unread-messages = 未读消息
mark-as-read = 标为已读
