<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name></name>
    <message id="float">
        <source></source>
        <translation>浮点</translation>
    </message>
    <message id="%1 weights">
        <source></source>
        <translation>%1 权重</translation>
    </message>
    <message id="%1 (%2%)">
        <source></source>
        <translation>%1（%2%）</translation>
    </message>
    <message id="off the reference by %1 on average">
        <source></source>
        <translation>与基准平均相差 %1</translation>
    </message>
    <message id="percent more perplexity (estimated from the KL divergence)">
        <source></source>
        <translation>困惑度增加的百分比（由 KL 散度估计）</translation>
    </message>
    <message id="Language model">
        <source></source>
        <translation>语言模型</translation>
    </message>
    <message id="%1 of %2 likeliest next tokens are the reference&apos;s">
        <source></source>
        <translation>%2 个最可能的下一 token 中有 %1 个与基准一致</translation>
    </message>
    <message id="points of top-1 lost">
        <source></source>
        <translation>个百分点的 Top-1 损失</translation>
    </message>
    <message id="points of accuracy lost">
        <source></source>
        <translation>个百分点的准确率损失</translation>
    </message>
    <message id="percent more perplexity">
        <source></source>
        <translation>% 的困惑度增幅</translation>
    </message>
    <message id="percent more action error">
        <source></source>
        <translation>% 的动作误差增幅</translation>
    </message>
    <message id="points of accuracy lost (estimated)">
        <source></source>
        <translation>个百分点的准确率损失（估计）</translation>
    </message>
    <message id="Spearman">
        <source></source>
        <translation>Spearman</translation>
    </message>
    <message id="points of Spearman correlation lost">
        <source></source>
        <translation>个百分点的 Spearman 相关损失</translation>
    </message>
    <message id="Mean cosine">
        <source></source>
        <translation>平均余弦</translation>
    </message>
    <message id="Same neighbours">
        <source></source>
        <translation>相同近邻</translation>
    </message>
    <message id="%1 of the ten nearest neighbours are the same">
        <source></source>
        <translation>十个最近邻中有 %1 相同</translation>
    </message>
    <message id="points of embedding error">
        <source></source>
        <translation>个百分点的嵌入误差</translation>
    </message>
    <message id="Embedding">
        <source></source>
        <translation>嵌入</translation>
    </message>
    <message id="a cosine of %1 with the reference">
        <source></source>
        <translation>与参照的余弦为 %1</translation>
    </message>
    <message id="points lost in %1">
        <source></source>
        <translation>个百分点的 %1 损失</translation>
    </message>
    <message id="percent lost in %1">
        <source></source>
        <translation>% 的 %1 损失</translation>
    </message>
    <message id="points of output error">
        <source></source>
        <translation>个百分点的输出误差</translation>
    </message>
    <message id="%1 (%2 to %3) %4">
        <source></source>
        <translation>%4：%1（%2 至 %3）</translation>
    </message>
    <message id="Its weights are a fixed table, such as a filter bank, which no training has made robust to noise.">
        <source></source>
        <translation>其权重是固定的表（如滤波器组），没有经过训练来适应噪声。</translation>
    </message>
    <message id="The outputs react strongly to its rounded activations.">
        <source></source>
        <translation>模型输出对该层激活值的舍入很敏感。</translation>
    </message>
    <message id="Switch on: %1">
        <source></source>
        <translation>启用：%1</translation>
    </message>
    <message id="Leave it in float">
        <source></source>
        <translation>保留为浮点</translation>
    </message>
    <message id="Compress only its weights">
        <source></source>
        <translation>仅压缩其权重</translation>
    </message>
    <message id="Give it int8 weights">
        <source></source>
        <translation>改用 int8 权重</translation>
    </message>
    <message id="Give it %1">
        <source></source>
        <translation>改用 %1</translation>
    </message>
    <message id="Most of its error comes from rounding its weights.">
        <source></source>
        <translation>该层的误差主要来自权重舍入。</translation>
    </message>
    <message id="Its input holds the constant %1, as a mask does, and no range suits both that and the other values.">
        <source></source>
        <translation>该层的输入含有常量 %1（类似掩码），没有一个范围能兼顾它和其他值。</translation>
    </message>
    <message id="Keep the whole range (minmax)">
        <source></source>
        <translation>保留完整范围（minmax）</translation>
    </message>
    <message id="Clip less (cubic)">
        <source></source>
        <translation>减少截断（cubic）</translation>
    </message>
    <message id="Most of its error comes from clipping its largest activations.">
        <source></source>
        <translation>该层的误差主要来自对最大激活值的截断。</translation>
    </message>
    <message id="Its range rests on %1 samples, and has not settled." numerus="yes">
        <source></source>
        <translation>
            <numerusform>该层的范围基于 %1 个样本，尚未稳定。</numerusform>
        </translation>
    </message>
    <message id="Calibrate on more samples">
        <source></source>
        <translation>用更多样本校准</translation>
    </message>
    <message id="Input">
        <source></source>
        <translation>输入</translation>
    </message>
    <message id="Output">
        <source></source>
        <translation>输出</translation>
    </message>
    <message id="%1 channel %2 reaches %3 and the median one only %4, yet they share one scale.">
        <source></source>
        <translation>%1通道 %2 达到 %3，而各通道的中位数仅为 %4，却共用一个缩放因子。</translation>
    </message>
    <message id="the diagnosis advised it">
        <source></source>
        <translation>诊断建议如此</translation>
    </message>
    <message id="Products in integers">
        <source></source>
        <translation>整数乘法</translation>
    </message>
    <message id="Products in float">
        <source></source>
        <translation>浮点乘法</translation>
    </message>
    <message id="Converting between types">
        <source></source>
        <translation>类型转换</translation>
    </message>
    <message id="Moving data">
        <source></source>
        <translation>数据搬运</translation>
    </message>
    <message id="Other operators">
        <source></source>
        <translation>其他算子</translation>
    </message>
    <message id="These layers fell back to float, for want of an integer kernel: %1.">
        <source></source>
        <translation>以下层因缺少整数内核而回退到浮点：%1。</translation>
    </message>
    <message id="Only the weights of these layers are quantized, so they are smaller, but multiply in float: %1.">
        <source></source>
        <translation>以下层只量化了权重，因此体积更小，但仍以浮点做乘法：%1。</translation>
    </message>
    <message id="%1: %2% of the time (%3).">
        <source></source>
        <translation>%1：占耗时的 %2%（%3）。</translation>
    </message>
    <message id="Integer kernels take %1% of the time; nothing else holds it back much.">
        <source></source>
        <translation>整数内核占耗时的 %1%；没有其他明显瓶颈。</translation>
    </message>
    <message id="The ranges have settled: %1 of %2 moved by over a tenth between %3 and %4 samples.">
        <source></source>
        <translation>范围已稳定：样本从 %3 个增至 %4 个时，%2 个范围中有 %1 个变化超过一成。</translation>
    </message>
    <message id="The ranges have not settled: %1 of %2 moved by over a tenth between %3 and %4 samples. Calibrate on more.">
        <source></source>
        <translation>范围尚未稳定：样本从 %3 个增至 %4 个时，%2 个范围中有 %1 个变化超过一成。请用更多样本校准。</translation>
    </message>
    <message id="Scoring the layers">
        <source></source>
        <translation>正在为各层评分</translation>
    </message>
    <message id="Looking for architectures that fit">
        <source></source>
        <translation>正在查找匹配的架构</translation>
    </message>
    <message id="No architecture of torchvision&apos;s or timm&apos;s has these weights.">
        <source></source>
        <translation>torchvision 和 timm 中没有与这些权重对应的架构。</translation>
    </message>
    <message id="No architecture fits exactly; the nearest are %1.">
        <source></source>
        <translation>没有完全匹配的架构；最接近的是 %1。</translation>
    </message>
    <message id="The names and shapes fit %1.">
        <source></source>
        <translation>名称和形状与 %1 匹配。</translation>
    </message>
    <message id="The names and shapes fit %1; only you know which was trained.">
        <source></source>
        <translation>名称和形状与 %1 匹配；训练时用的是哪一个，需由你确认。</translation>
    </message>
    <message id="None can be suggested: %1">
        <source></source>
        <translation>无法给出建议：%1</translation>
    </message>
    <message id="%1 holds weights, but no architecture.">
        <source></source>
        <translation>%1 只有权重，没有架构。</translation>
    </message>
    <message id="Give a torchvision or timm name, or your own file.py:function%s. %1">
        <source></source>
        <translation>请提供 torchvision 或 timm 名称，或你自己的 file.py:function%s。%1</translation>
    </message>
    <message id="%1 brings Python code of its own, which would run with your rights: %2.">
        <source></source>
        <translation>%1 自带 Python 代码，这些代码将以你的权限运行：%2。</translation>
    </message>
    <message id="Read the code, and go on only if you trust it%s.">
        <source></source>
        <translation>请阅读代码，确认可信后再继续%s。</translation>
    </message>
    <message id="Reading the weights">
        <source></source>
        <translation>正在读取权重</translation>
    </message>
    <message id="Starting Python">
        <source></source>
        <translation>正在启动 Python</translation>
    </message>
    <message id="Looking for an earlier capture">
        <source></source>
        <translation>正在查找之前的捕获结果</translation>
    </message>
    <message id="The capture in the cache, %1, is damaged, so it is made again.">
        <source></source>
        <translation>缓存中的捕获结果 %1 已损坏，将重新生成。</translation>
    </message>
    <message id="%1 is a bundle, so it is compressed already.">
        <source></source>
        <translation>%1 是模型包，已经压缩过。</translation>
    </message>
    <message id="Open the float model that it was made from.">
        <source></source>
        <translation>请打开生成它所用的浮点模型。</translation>
    </message>
    <message id="%1 has an architecture of its own.">
        <source></source>
        <translation>%1 自带架构。</translation>
    </message>
    <message id="Leave out --architecture, or open a file of weights.">
        <source></source>
        <translation>请去掉 --architecture，或打开权重文件。</translation>
    </message>
    <message id="%1 has only one set of weights.">
        <source></source>
        <translation>%1 只有一组权重。</translation>
    </message>
    <message id="Leave out --weights.">
        <source></source>
        <translation>请去掉 --weights。</translation>
    </message>
    <message id="Reading %1">
        <source></source>
        <translation>正在读取 %1</translation>
    </message>
    <message id="Exported .pt2">
        <source></source>
        <translation>导出的 .pt2</translation>
    </message>
    <message id="Safetensors">
        <source></source>
        <translation>Safetensors</translation>
    </message>
    <message id="Sharded">
        <source></source>
        <translation>分片</translation>
    </message>
    <message id="PyTorch">
        <source></source>
        <translation>PyTorch</translation>
    </message>
    <message id="Lightning">
        <source></source>
        <translation>Lightning</translation>
    </message>
    <message id="TorchScript">
        <source></source>
        <translation>TorchScript</translation>
    </message>
    <message id="ONNX">
        <source></source>
        <translation>ONNX</translation>
    </message>
    <message id="Unfinished">
        <source></source>
        <translation>未完成</translation>
    </message>
    <message id="timm">
        <source></source>
        <translation>timm</translation>
    </message>
    <message id="Hugging Face">
        <source></source>
        <translation>Hugging Face</translation>
    </message>
    <message id="Hub cache">
        <source></source>
        <translation>Hub 缓存</translation>
    </message>
    <message id="Training run">
        <source></source>
        <translation>训练记录</translation>
    </message>
    <message id="VersatIL run">
        <source></source>
        <translation>VersatIL 运行</translation>
    </message>
    <message id="Bundle">
        <source></source>
        <translation>模型包</translation>
    </message>
    <message id="%1 holds no weights.">
        <source></source>
        <translation>%1 中没有权重。</translation>
    </message>
    <message id="Copy or download all of the model&apos;s files.">
        <source></source>
        <translation>请复制或下载该模型的全部文件。</translation>
    </message>
    <message id="Fetching %1">
        <source></source>
        <translation>正在获取 %1</translation>
    </message>
    <message id="The hub cannot be reached, so the copy of %1 on this machine is used.">
        <source></source>
        <translation>无法连接 Hub，改用本机上的 %1 副本。</translation>
    </message>
    <message id="%1 does not exist.">
        <source></source>
        <translation>%1 不存在。</translation>
    </message>
    <message id="For a model on the hub, write hf:%1.">
        <source></source>
        <translation>若是 Hub 上的模型，请写作 hf:%1。</translation>
    </message>
    <message id="%1 holds no model that Bitpress can open.">
        <source></source>
        <translation>%1 中没有 Bitpress 能打开的模型。</translation>
    </message>
    <message id="Give a checkpoint, a timm or Hugging Face folder, or a hub name.">
        <source></source>
        <translation>请提供检查点、timm 或 Hugging Face 文件夹，或 Hub 上的名称。</translation>
    </message>
    <message id="%1 holds several checkpoints: %2.">
        <source></source>
        <translation>%1 中有多个检查点：%2。</translation>
    </message>
    <message id="Give one of them.">
        <source></source>
        <translation>请指定其中一个。</translation>
    </message>
    <message id="%1 is Python code, but no function in it is named.">
        <source></source>
        <translation>%1 是 Python 代码，但未指定其中的函数。</translation>
    </message>
    <message id="Write %1:function, for a function that returns the model and its example inputs.">
        <source></source>
        <translation>请写作 %1:function，该函数应返回模型及其示例输入。</translation>
    </message>
    <message id="VersatIL runs the Python code that %1 names, with your rights.">
        <source></source>
        <translation>VersatIL 会以你的权限运行 %1 中指定的 Python 代码。</translation>
    </message>
    <message id="VersatIL runs the Python code that %1 names, with your rights. Apart from its own, that is: %2.">
        <source></source>
        <translation>VersatIL 会以你的权限运行 %1 中指定的 Python 代码。除其自身代码外，还有：%2。</translation>
    </message>
    <message id="Read the file, and go on only if you trust it%s.">
        <source></source>
        <translation>请阅读该文件，确认可信后再继续%s。</translation>
    </message>
    <message id="%1 holds no model&apos;s weights.">
        <source></source>
        <translation>%1 中没有模型权重。</translation>
    </message>
    <message id="Open the file with the model&apos;s state_dict().">
        <source></source>
        <translation>请打开含有模型 state_dict() 的文件。</translation>
    </message>
    <message id="The weights under %1 are used. The file also holds %2; averaged weights are often the better ones%s.">
        <source></source>
        <translation>已使用 %1 下的权重。文件中还有 %2；平均权重通常效果更好%s。</translation>
    </message>
    <message id="The weights under %1 are used. The file also holds %2%s.">
        <source></source>
        <translation>已使用 %1 下的权重。文件中还有 %2%s。</translation>
    </message>
    <message id="%1 holds no weights under &quot;%2&quot;.">
        <source></source>
        <translation>%1 的“%2”下没有权重。</translation>
    </message>
    <message id="Choose from: %1.">
        <source></source>
        <translation>可选：%1。</translation>
    </message>
    <message id="%1 names code that torch.load would import or run: %2. Bitpress has read only its tensors, and run nothing.">
        <source></source>
        <translation>%1 引用了 torch.load 会导入或运行的代码：%2。Bitpress 只读取了其中的张量，未运行任何代码。</translation>
    </message>
    <message id="Calibrating">
        <source></source>
        <translation>正在校准</translation>
    </message>
    <message id="it is grouped, or shares its weight">
        <source></source>
        <translation>它是分组层，或共享了权重</translation>
    </message>
    <message id="they meet other channels in an addition">
        <source></source>
        <translation>它们要与其他通道相加</translation>
    </message>
    <message id="%1 needs all of them">
        <source></source>
        <translation>%1 需要全部通道</translation>
    </message>
    <message id="the model returns them">
        <source></source>
        <translation>模型会返回它们</translation>
    </message>
    <message id="The slow repairs start with %1 of the %2 calibration samples, to bound their memory.">
        <source></source>
        <translation>为限制内存占用，慢速修复起初只使用 %2 个校准样本中的 %1 个。</translation>
    </message>
    <message id="The target &quot;%1&quot; is for %2, which cannot run .%3 files.">
        <source></source>
        <translation>目标“%1”面向 %2，而它无法运行 .%3 文件。</translation>
    </message>
    <message id="Export as .pt2, or remove &quot;backend&quot; from the target.">
        <source></source>
        <translation>请导出为 .pt2，或从目标中删除 &quot;backend&quot;。</translation>
    </message>
    <message id="Some targets are for xnnpack and some are not, but one file has one runtime.">
        <source></source>
        <translation>部分目标面向 xnnpack，其余则不是，但一个文件只能对应一种运行时。</translation>
    </message>
    <message id="Give all targets the same backend.">
        <source></source>
        <translation>请为所有目标指定相同的后端。</translation>
    </message>
    <message id="The layout &quot;%1&quot; is for .%2 files.">
        <source></source>
        <translation>布局“%1”仅适用于 .%2 文件。</translation>
    </message>
    <message id="Export in that format, or choose another preset.">
        <source></source>
        <translation>请以该格式导出，或选择其他预设。</translation>
    </message>
    <message id="it is folded into %1">
        <source></source>
        <translation>它已折叠进 %1</translation>
    </message>
    <message id="folded">
        <source></source>
        <translation>已折叠</translation>
    </message>
    <message id="skipped">
        <source></source>
        <translation>已跳过</translation>
    </message>
    <message id="The recipe has no target, so nothing would be quantized.">
        <source></source>
        <translation>配方中没有目标，因此不会量化任何内容。</translation>
    </message>
    <message id="Choose at least one module; the empty path is the whole model.">
        <source></source>
        <translation>请至少选择一个模块；空路径表示整个模型。</translation>
    </message>
    <message id="it holds no convolution, linear layer or embedding">
        <source></source>
        <translation>其中没有卷积层、线性层或嵌入层</translation>
    </message>
    <message id="it holds no convolution or linear layer">
        <source></source>
        <translation>其中没有卷积层或线性层</translation>
    </message>
    <message id="The target &quot;%1&quot; has nothing to prune: %2.">
        <source></source>
        <translation>目标“%1”没有可剪枝的内容：%2。</translation>
    </message>
    <message id="The target &quot;%1&quot; has nothing to quantize: %2.">
        <source></source>
        <translation>目标“%1”没有可量化的内容：%2。</translation>
    </message>
    <message id="Remove the target, or widen it.">
        <source></source>
        <translation>请删除该目标，或扩大其范围。</translation>
    </message>
    <message id="%1: %2.">
        <source></source>
        <translation>%1：%2。</translation>
    </message>
    <message id="Smaller, but slower than float, since the eager workflow has no integer kernels (&quot;workflow&quot;: &quot;pt2e&quot; and ONNX have)">
        <source></source>
        <translation>体积更小，但比浮点慢，因为 eager 工作流没有整数内核（&quot;workflow&quot;: &quot;pt2e&quot; 和 ONNX 有）</translation>
    </message>
    <message id="Smaller, but slower than float unless the file is compiled, since PyTorch unpacks these weights on every call">
        <source></source>
        <translation>体积更小，但文件未经编译时比浮点慢，因为 PyTorch 每次调用都要解包这些权重</translation>
    </message>
    <message id="ONNX Runtime (.onnx)">
        <source></source>
        <translation>ONNX Runtime (.onnx)</translation>
    </message>
    <message id="PC or server (ONNX)">
        <source></source>
        <translation>电脑或服务器（ONNX）</translation>
    </message>
    <message id="Fast on a few rows at a time, but may be slower than float on a hundred, unlike int8_dynamic">
        <source></source>
        <translation>每次处理几行时很快，但处理上百行时可能比浮点慢，int8_dynamic 则不会</translation>
    </message>
    <message id="Faster only on a few rows at a time, and otherwise slower than float">
        <source></source>
        <translation>仅在每次处理几行时更快，否则比浮点慢</translation>
    </message>
    <message id="Smaller, but slower than float, since standard ONNX has no int4 product">
        <source></source>
        <translation>体积更小，但比浮点慢，因为标准 ONNX 没有 int4 乘法</translation>
    </message>
    <message id="Smaller, but no faster, since ONNX Runtime unpacks these weights on loading">
        <source></source>
        <translation>体积更小，但不会更快，因为 ONNX Runtime 在加载时会解包这些权重</translation>
    </message>
    <message id="The graph has %1 nodes and %2 int8 layers. ONNX Runtime&apos;s time to load it grows with their product, and would be many minutes.">
        <source></source>
        <translation>该图有 %1 个节点和 %2 个 int8 层。ONNX Runtime 的加载时间随两者的乘积增长，将长达许多分钟。</translation>
    </message>
    <message id="Choose the preset &quot;weights&quot;, export as .pt2, or export one step of the model&apos;s loop.">
        <source></source>
        <translation>请选择预设“weights”、导出为 .pt2，或只导出模型循环中的一步。</translation>
    </message>
    <message id="Left in float, because %1">
        <source></source>
        <translation>保留为浮点，因为%1</translation>
    </message>
    <message id="Raised to %1">
        <source></source>
        <translation>已提升为 %1</translation>
    </message>
    <message id="Given %1, because %2">
        <source></source>
        <translation>采用 %1，因为%2</translation>
    </message>
    <message id="Pruned to zeros, which save neither bytes nor time">
        <source></source>
        <translation>剪枝后仅置零，不省空间也不省时间</translation>
    </message>
    <message id="Not pruned, for reasons given with each layer">
        <source></source>
        <translation>未剪枝，原因见各层说明</translation>
    </message>
    <message id="The xnnpack form is for lowering with ExecuTorch. PyTorch itself only imitates it, more slowly than float; export as .pte to run it.">
        <source></source>
        <translation>xnnpack 形式供 ExecuTorch 转换使用。PyTorch 本身只能模拟它，且比浮点慢；要实际运行，请导出为 .pte。</translation>
    </message>
    <message id="Equalization and SmoothQuant are left out: they need two batches of samples.">
        <source></source>
        <translation>已跳过均衡和 SmoothQuant：它们需要两批样本。</translation>
    </message>
    <message id="%1 evened out the input channels of %2.">
        <source></source>
        <translation>%1 已均衡 %2 的输入通道。</translation>
    </message>
    <message id="A quarter of the size, and as fast as the budget allows. Give samples for speed.">
        <source></source>
        <translation>大小为四分之一，并在预算允许的范围内尽量快。提供样本才能提速。</translation>
    </message>
    <message id="Fast and small">
        <source></source>
        <translation>又快又小</translation>
    </message>
    <message id="Fast and small, thorough">
        <source></source>
        <translation>又快又小，精细</translation>
    </message>
    <message id="Learns from the float model, so that more layers stay fast. Takes the time budget. Needs samples.">
        <source></source>
        <translation>向浮点模型学习，使更多层保持快速。会用掉时间预算。需要样本。</translation>
    </message>
    <message id="Static int8 on every layer">
        <source></source>
        <translation>每层均为静态 int8</translation>
    </message>
    <message id="Raises no layer, so it fails on a model that static int8 does not suit. Needs samples.">
        <source></source>
        <translation>不提升任何层，因此对不适合静态 int8 的模型会失败。需要样本。</translation>
    </message>
    <message id="Static int8, full range (needs VNNI)">
        <source></source>
        <translation>静态 int8，全范围（需要 VNNI）</translation>
    </message>
    <message id="A little more accurate, but wrong on x86 processors without VNNI.">
        <source></source>
        <translation>略微更准确，但在不支持 VNNI 的 x86 处理器上结果有误。</translation>
    </message>
    <message id="Dynamic int8: transformers">
        <source></source>
        <translation>动态 int8：适合 Transformer</translation>
    </message>
    <message id="A quarter of the size, with fast linear layers. Needs no samples.">
        <source></source>
        <translation>体积为四分之一，线性层速度快。无需样本。</translation>
    </message>
    <message id="Small, with the least loss">
        <source></source>
        <translation>较小，损失最少</translation>
    </message>
    <message id="Smallest">
        <source></source>
        <translation>最小</translation>
    </message>
    <message id="Smallest, thorough">
        <source></source>
        <translation>最小，精细</translation>
    </message>
    <message id="A quarter of the size, and no faster. Needs no samples.">
        <source></source>
        <translation>体积为四分之一，不会更快。无需样本。</translation>
    </message>
    <message id="Down to a sixth of the size, at some cost in accuracy. Needs samples.">
        <source></source>
        <translation>大小最低可至六分之一，准确率略有损失。需要样本。</translation>
    </message>
    <message id="As small, and learns from the float model. Takes the time budget. Needs samples.">
        <source></source>
        <translation>同样小，并向浮点模型学习。会用掉时间预算。需要样本。</translation>
    </message>
    <message id="float16 weights">
        <source></source>
        <translation>float16 权重</translation>
    </message>
    <message id="Half the size, as good as float, and no faster. Needs no samples.">
        <source></source>
        <translation>体积减半，效果与浮点相当，不会更快。无需样本。</translation>
    </message>
    <message id="Float: a baseline">
        <source></source>
        <translation>浮点：基准</translation>
    </message>
    <message id="Compresses nothing. To compare the others with, on the same runtime.">
        <source></source>
        <translation>不做任何压缩。用于在同一运行时上与其他模型比较。</translation>
    </message>
    <message id="Text classifier for textforge">
        <source></source>
        <translation>用于 textforge 的文本分类器</translation>
    </message>
    <message id="A float and a dynamic int8 ONNX file, with the model&apos;s config and tokenizer.">
        <source></source>
        <translation>浮点和动态 int8 ONNX 文件各一个，附带模型的配置和分词器。</translation>
    </message>
    <message id="its weight is shared">
        <source></source>
        <translation>其权重是共享的</translation>
    </message>
    <message id="its inputs do not come in fours">
        <source></source>
        <translation>其输入数不是 4 的倍数</translation>
    </message>
    <message id="%1 needs all of its channels">
        <source></source>
        <translation>%1 需要它的全部通道</translation>
    </message>
    <message id="its channels are the model&apos;s outputs">
        <source></source>
        <translation>其通道就是模型的输出</translation>
    </message>
    <message id="a weight is shared">
        <source></source>
        <translation>有一个权重被共用</translation>
    </message>
    <message id="its channels meet others that have to stay">
        <source></source>
        <translation>它的通道与必须保留的通道相连</translation>
    </message>
    <message id="it is a grouped convolution">
        <source></source>
        <translation>它是分组卷积</translation>
    </message>
    <message id="its channels cannot be removed, since %1">
        <source></source>
        <translation>其通道无法移除，因为%1</translation>
    </message>
    <message id="not pruned: %1">
        <source></source>
        <translation>未剪枝：%1</translation>
    </message>
    <message id="two of every four weights are zeroed">
        <source></source>
        <translation>每四个权重中有两个置零</translation>
    </message>
    <message id="those among the target&apos;s smallest %1% of weights are zeroed">
        <source></source>
        <translation>属于该目标中最小 %1% 的权重置零</translation>
    </message>
    <message id="%1 of %2 channels are zeroed: %3" numerus="yes">
        <source></source>
        <translation>
            <numerusform>%2 个通道中有 %1 个置零：%3</numerusform>
        </translation>
    </message>
    <message id="%1 of %2 channels are removed" numerus="yes">
        <source></source>
        <translation>
            <numerusform>%2 个通道中有 %1 个被移除</numerusform>
        </translation>
    </message>
    <message id="its least important channels are removed">
        <source></source>
        <translation>移除它最不重要的通道</translation>
    </message>
    <message id="its least important inputs are removed">
        <source></source>
        <translation>移除它最不重要的输入</translation>
    </message>
    <message id="%1; %2">
        <source></source>
        <translation>%1；%2</translation>
    </message>
    <message id="&quot;importance&quot;, &quot;structured&quot;, &quot;magnitude&quot; or &quot;2:4&quot;">
        <source></source>
        <translation>&quot;importance&quot;、&quot;structured&quot;、&quot;magnitude&quot; 或 &quot;2:4&quot;</translation>
    </message>
    <message id="it only for structured pruning">
        <source></source>
        <translation>仅在结构化剪枝时填写</translation>
    </message>
    <message id="none, since 2:4 always prunes half">
        <source></source>
        <translation>不填，因为 2:4 总是剪去一半</translation>
    </message>
    <message id="%1 prunes by importance, and in other ways too.">
        <source></source>
        <translation>%1 既按重要性剪枝，又使用其他剪枝方式。</translation>
    </message>
    <message id="Keep one step: the refit would undo the others.">
        <source></source>
        <translation>请只保留一个步骤：重新拟合会抵消其他步骤。</translation>
    </message>
    <message id="the share to prune, such as 0.3">
        <source></source>
        <translation>剪枝比例，例如 0.3</translation>
    </message>
    <message id="%1 asks for quantization-aware training, which is unsupported.">
        <source></source>
        <translation>%1 要求量化感知训练，但此功能不受支持。</translation>
    </message>
    <message id="Remove &quot;%1&quot;; Bitpress quantizes after training.">
        <source></source>
        <translation>请删除“%1”；Bitpress 只做训练后量化。</translation>
    </message>
    <message id="16, 32, 64, 128 or 256">
        <source></source>
        <translation>16、32、64、128 或 256</translation>
    </message>
    <message id="&quot;percentile&quot;, or remove the percentile">
        <source></source>
        <translation>&quot;percentile&quot;，或删除百分位数</translation>
    </message>
    <message id="%1 is not a budget.">
        <source></source>
        <translation>%1 不是有效的预算。</translation>
    </message>
    <message id="Give the points that may be lost, from 0 to 1000, or &quot;none&quot;.">
        <source></source>
        <translation>请给出允许损失的百分点（0 到 1000），或 &quot;none&quot;。</translation>
    </message>
    <message id="The workflow &quot;%1&quot; cannot carry out the targets&apos; schemes.">
        <source></source>
        <translation>工作流“%1”无法执行各目标的方案。</translation>
    </message>
    <message id="Remove &quot;workflow&quot;, or make it &quot;%1&quot;.">
        <source></source>
        <translation>请删除 &quot;workflow&quot;，或将其改为 &quot;%1&quot;。</translation>
    </message>
    <message id="Repairing the layers">
        <source></source>
        <translation>正在修复各层</translation>
    </message>
    <message id="Rounded to nearest without the slow repairs, because %1: %2.">
        <source></source>
        <translation>因为%1，以下层仅就近舍入，未做慢速修复：%2。</translation>
    </message>
    <message id="they know only convolutions and linear layers">
        <source></source>
        <translation>这些修复只支持卷积层和线性层</translation>
    </message>
    <message id="they would fill in the pruned weights">
        <source></source>
        <translation>这些修复会填回已剪枝的权重</translation>
    </message>
    <message id="the weight is used in different kinds of products">
        <source></source>
        <translation>该权重用于不同类型的乘积</translation>
    </message>
    <message id="each output has more than %1 weights">
        <source></source>
        <translation>每个输出的权重超过 %1 个</translation>
    </message>
    <message id="the padding or stride depends on the input">
        <source></source>
        <translation>填充或步长取决于输入</translation>
    </message>
    <message id="the columns have scales of their own">
        <source></source>
        <translation>各列有各自的缩放因子</translation>
    </message>
    <message id="the inputs or weights are not finite">
        <source></source>
        <translation>输入或权重含有非有限值</translation>
    </message>
    <message id="Bias correction">
        <source></source>
        <translation>偏置校正</translation>
    </message>
    <message id="Takes back the shift that rounded weights give each output.">
        <source></source>
        <translation>抵消权重舍入给各输出带来的偏移。</translation>
    </message>
    <message id="Norm smoothing">
        <source></source>
        <translation>归一化平滑</translation>
    </message>
    <message id="Tames the channels that a layer norm amplifies, before dynamic layers.">
        <source></source>
        <translation>在动态层之前，抑制被层归一化放大的通道。</translation>
    </message>
    <message id="Cross-layer equalization">
        <source></source>
        <translation>跨层均衡</translation>
    </message>
    <message id="Evens out the channels between static layers, at no cost in speed.">
        <source></source>
        <translation>均衡静态层之间的通道，不影响速度。</translation>
    </message>
    <message id="SmoothQuant">
        <source></source>
        <translation>SmoothQuant</translation>
    </message>
    <message id="Moves outlier channels from a static linear layer&apos;s input into its weights.">
        <source></source>
        <translation>将静态线性层输入中的离群通道迁移到其权重中。</translation>
    </message>
    <message id="Saturation-safe scales">
        <source></source>
        <translation>防饱和缩放因子</translation>
    </message>
    <message id="Gives ONNX and OpenVINO weights nearly 8 bits in place of 7, and stays right on any processor.">
        <source></source>
        <translation>让 ONNX 和 OpenVINO 的权重获得接近 8 位而非 7 位的精度，并且在任何处理器上都正确。</translation>
    </message>
    <message id="GPTQ">
        <source></source>
        <translation>GPTQ</translation>
    </message>
    <message id="Lets each weight make up for the rounding of those before it.">
        <source></source>
        <translation>让每个权重补偿之前权重的舍入误差。</translation>
    </message>
    <message id="AdaRound">
        <source></source>
        <translation>AdaRound</translation>
    </message>
    <message id="Learns whether to round each weight up or down.">
        <source></source>
        <translation>学习每个权重应向上还是向下舍入。</translation>
    </message>
    <message id="Gate scales">
        <source></source>
        <translation>门控缩放</translation>
    </message>
    <message id="Evens out the channels through SiLU, hard-swish and squeeze-and-excitation gates.">
        <source></source>
        <translation>跨越 SiLU、hard-swish 和 SE 门控均衡各通道。</translation>
    </message>
    <message id="int8 static">
        <source></source>
        <translation>int8 静态</translation>
    </message>
    <message id="int8 dynamic">
        <source></source>
        <translation>int8 动态</translation>
    </message>
    <message id="int8 weights">
        <source></source>
        <translation>int8 权重</translation>
    </message>
    <message id="int4 weights">
        <source></source>
        <translation>int4 权重</translation>
    </message>
    <message id="int4, dynamic">
        <source></source>
        <translation>int4 动态</translation>
    </message>
    <message id="float16">
        <source></source>
        <translation>float16</translation>
    </message>
    <message id="The model has no module &quot;%1&quot;.">
        <source></source>
        <translation>模型中没有模块“%1”。</translation>
    </message>
    <message id="&quot;bitpress-cli inspect&quot; lists the modules&apos; paths.">
        <source></source>
        <translation>可用“bitpress-cli inspect”列出各模块的路径。</translation>
    </message>
    <message id="The target &quot;%1&quot; excludes &quot;%2&quot;, which is not below it.">
        <source></source>
        <translation>目标“%1”排除了“%2”，但后者不在其下。</translation>
    </message>
    <message id="Write the full path, &quot;%1&quot;.">
        <source></source>
        <translation>请写完整路径“%1”。</translation>
    </message>
    <message id="Remove the exclusion.">
        <source></source>
        <translation>请删除该排除项。</translation>
    </message>
    <message id="The targets &quot;%1&quot; and &quot;%2&quot; overlap.">
        <source></source>
        <translation>目标“%1”与“%2”重叠。</translation>
    </message>
    <message id="Keep one of them; a target holds everything below it.">
        <source></source>
        <translation>请只保留一个；目标包含其下的所有内容。</translation>
    </message>
    <message id="it is not folded into a quantized layer">
        <source></source>
        <translation>它未折叠进量化层</translation>
    </message>
    <message id="%1 has no quantized form">
        <source></source>
        <translation>%1 没有量化形式</translation>
    </message>
    <message id="it runs inside %1">
        <source></source>
        <translation>它在 %1 内部运行</translation>
    </message>
    <message id="its weight is computed from the input, or is quantized already">
        <source></source>
        <translation>其权重由输入算出，或已经量化</translation>
    </message>
    <message id="its weight is %1, not float32">
        <source></source>
        <translation>其权重是 %1，而非 float32</translation>
    </message>
    <message id="its weight has no output channels">
        <source></source>
        <translation>其权重没有输出通道</translation>
    </message>
    <message id="the model changes its input or weight in place">
        <source></source>
        <translation>模型会原地修改其输入或权重</translation>
    </message>
    <message id="dynamic int8 convolutions are slower than float ones, unlike static ones">
        <source></source>
        <translation>动态 int8 卷积比浮点卷积慢，静态的则不会</translation>
    </message>
    <message id="no runtime has an int8 transposed convolution">
        <source></source>
        <translation>没有运行时支持 int8 转置卷积</translation>
    </message>
    <message id="the runtime has no int8 kernel for %1">
        <source></source>
        <translation>运行时没有用于 %1 的 int8 内核</translation>
    </message>
    <message id="int4 saves next to nothing on so few outputs">
        <source></source>
        <translation>输出太少，int4 几乎省不了空间</translation>
    </message>
    <message id="rows so short would be no smaller in groups of %1">
        <source></source>
        <translation>行太短，按每组 %1 个分组不会更小</translation>
    </message>
    <message id="its rows can be padded to whole groups of %1">
        <source></source>
        <translation>其各行可填充为每组 %1 个的完整分组</translation>
    </message>
    <message id="its rows are no multiple of %1">
        <source></source>
        <translation>其行长不是 %1 的倍数</translation>
    </message>
    <message id="ExecuTorch, XNNPACK (.pte)">
        <source></source>
        <translation>ExecuTorch，XNNPACK (.pte)</translation>
    </message>
    <message id="Phone or board (ExecuTorch)">
        <source></source>
        <translation>手机或开发板（ExecuTorch）</translation>
    </message>
    <message id="XNNPACK takes compressed weights only in static int8 layers and in dynamic linear layers">
        <source></source>
        <translation>XNNPACK 只在静态 int8 层和动态线性层中接受压缩权重</translation>
    </message>
    <message id="XNNPACK takes int4 only in whole groups of 32 or more">
        <source></source>
        <translation>XNNPACK 只接受每组至少 32 个且分组完整的 int4</translation>
    </message>
    <message id="A .pte file has no key-value cache, so it scores whole texts. To generate, export as ONNX or .pt2.">
        <source></source>
        <translation>.pte 文件没有键值缓存，因此只能为整段文本打分。若要生成文本，请导出为 ONNX 或 .pt2。</translation>
    </message>
    <message id="A .pte file has no key-value cache, so it cannot hold an encoder-decoder that generates.">
        <source></source>
        <translation>.pte 文件没有键值缓存，因此无法容纳用于生成的编码器-解码器模型。</translation>
    </message>
    <message id="The model keeps state in %1, which ExecuTorch cannot be made to reset, so a .pte file could not be verified.">
        <source></source>
        <translation>模型在 %1 中保存状态，而 ExecuTorch 无法重置该状态，因此无法验证 .pte 文件。</translation>
    </message>
    <message id="Export as ONNX or .pt2.">
        <source></source>
        <translation>请导出为 ONNX 或 .pt2。</translation>
    </message>
    <message id="it shares its weight with %1, which stays in float">
        <source></source>
        <translation>它与 %1 共享权重，而后者保留为浮点</translation>
    </message>
    <message id="it shares its weight with %1, which has another scheme">
        <source></source>
        <translation>它与 %1 共享权重，而后者采用其他方案</translation>
    </message>
    <message id="the int8 kernel for LSTMs has no projection">
        <source></source>
        <translation>LSTM 的 int8 内核不支持投影</translation>
    </message>
    <message id="another matrix of its LSTM has another scheme">
        <source></source>
        <translation>同一 LSTM 的另一个矩阵使用了其他方案</translation>
    </message>
    <message id="&quot;raised&quot; lists &quot;%1&quot;, which is no layer that can be compressed.">
        <source></source>
        <translation>&quot;raised&quot; 中列出的“%1”不是可压缩的层。</translation>
    </message>
    <message id="Remove it from the recipe.">
        <source></source>
        <translation>请将其从配方中删除。</translation>
    </message>
    <message id="only GGUF has %1">
        <source></source>
        <translation>只有 GGUF 支持 %1</translation>
    </message>
    <message id="the recipe raises it">
        <source></source>
        <translation>配方要求提升该层</translation>
    </message>
    <message id="int4 or int8">
        <source></source>
        <translation>int4 或 int8</translation>
    </message>
    <message id="at least one module to quantize">
        <source></source>
        <translation>至少一个要量化的模块</translation>
    </message>
    <message id="The configuration states no reduce_range. VersatIL would use the full range, which saturates without VNNI; Bitpress reduces it.">
        <source></source>
        <translation>配置中未指定 reduce_range。VersatIL 会使用全范围，在没有 VNNI 时会饱和；Bitpress 则缩减范围。</translation>
    </message>
    <message id="Weights get a scale for each channel, whatever is_per_channel says.">
        <source></source>
        <translation>无论 is_per_channel 如何设置，权重的每个通道都有各自的缩放因子。</translation>
    </message>
    <message id="%1 becomes %2 targets with different settings, so its weights are ranked for pruning within each of them, not across all.">
        <source></source>
        <translation>%1 被拆成 %2 个设置不同的目标，因此剪枝时权重在各目标内分别排序，而非统一排序。</translation>
    </message>
    <message id="The weights of %1 are too large for float16.">
        <source></source>
        <translation>%1 的权重过大，float16 无法表示。</translation>
    </message>
    <message id="Exclude that module, or choose an int8 scheme.">
        <source></source>
        <translation>请排除该模块，或选择 int8 方案。</translation>
    </message>
    <message id="The weights of %1 hold NaN or an infinity.">
        <source></source>
        <translation>%1 的权重含有 NaN 或无穷大。</translation>
    </message>
    <message id="Use a checkpoint from before the training diverged.">
        <source></source>
        <translation>请使用训练发散之前的检查点。</translation>
    </message>
    <message id="%1: &quot;%2&quot; is unknown.">
        <source></source>
        <translation>%1：无法识别“%2”。</translation>
    </message>
    <message id="Use one of: %1.">
        <source></source>
        <translation>请使用以下之一：%1。</translation>
    </message>
    <message id="There is not enough memory.">
        <source></source>
        <translation>内存不足。</translation>
    </message>
    <message id="Lower the batch size, or close other programs.">
        <source></source>
        <translation>请减小批大小，或关闭其他程序。</translation>
    </message>
    <message id="Cannot use %1: %2.">
        <source></source>
        <translation>无法使用 %1：%2。</translation>
    </message>
    <message id="Check the path, its permissions and the free space.">
        <source></source>
        <translation>请检查路径、权限和可用空间。</translation>
    </message>
    <message id="Unexpected failure: %1">
        <source></source>
        <translation>意外错误：%1</translation>
    </message>
    <message id="This may be a fault in Bitpress; please report it.">
        <source></source>
        <translation>这可能是 Bitpress 的缺陷，请反馈。</translation>
    </message>
    <message id="Stopped.">
        <source></source>
        <translation>已停止。</translation>
    </message>
    <message id="Cannot write %1: %2.">
        <source></source>
        <translation>无法写入 %1：%2。</translation>
    </message>
    <message id="Check the folder&apos;s permissions and free space, or choose another.">
        <source></source>
        <translation>请检查文件夹的权限和可用空间，或另选一个。</translation>
    </message>
    <message id="Cannot read %1: %2.">
        <source></source>
        <translation>无法读取 %1：%2。</translation>
    </message>
    <message id="Check the path and its permissions.">
        <source></source>
        <translation>请检查路径及其权限。</translation>
    </message>
    <message id="Check the path.">
        <source></source>
        <translation>请检查路径。</translation>
    </message>
    <message id="Cannot write %1 in %2: %3.">
        <source></source>
        <translation>无法在 %2 中写入 %1：%3。</translation>
    </message>
    <message id="%1 has changed since it was opened.">
        <source></source>
        <translation>%1 在打开后已被更改。</translation>
    </message>
    <message id="Open it again.">
        <source></source>
        <translation>请重新打开。</translation>
    </message>
    <message id="%1: %2 is missing.">
        <source></source>
        <translation>%1：缺少 %2。</translation>
    </message>
    <message id="Build or install Bitpress whole, with its window.">
        <source></source>
        <translation>请完整构建或安装 Bitpress，包括图形界面。</translation>
    </message>
    <message id="%1: %2">
        <source></source>
        <translation>%1：%2</translation>
    </message>
    <message id="the program for it ended without a word.">
        <source></source>
        <translation>负责此项的程序已退出，未给出任何信息。</translation>
    </message>
    <message id="Check that there is memory and disk space to spare, and try again.">
        <source></source>
        <translation>请确认内存和磁盘空间充足，然后重试。</translation>
    </message>
    <message id="%1 of %2">
        <source></source>
        <translation>%1 / %2</translation>
    </message>
    <message id="%1 of %2 samples" numerus="yes">
        <source></source>
        <translation>
            <numerusform>%1 / %2 个样本</numerusform>
        </translation>
    </message>
    <message id="%1, %2 min left">
        <source></source>
        <translation>%1，剩余 %2 分钟</translation>
    </message>
    <message id="%1, %2 s left">
        <source></source>
        <translation>%1，剩余 %2 秒</translation>
    </message>
    <message id="%1…">
        <source></source>
        <translation>%1…</translation>
    </message>
    <message id="%1 has the key %2 twice.">
        <source></source>
        <translation>%1 中的键 %2 出现了两次。</translation>
    </message>
    <message id="Remove one of them.">
        <source></source>
        <translation>请删除其中一个。</translation>
    </message>
    <message id="%1 is not valid JSON: %2.">
        <source></source>
        <translation>%1 不是有效的 JSON：%2。</translation>
    </message>
    <message id="Look for a missing or trailing comma, or quotes other than straight double ones.">
        <source></source>
        <translation>请检查是否缺少逗号、末尾多了逗号，或用了英文双引号以外的引号。</translation>
    </message>
    <message id="Did you mean %1?">
        <source></source>
        <translation>是否想输入 %1？</translation>
    </message>
    <message id="%1 has no array for the model&apos;s input &quot;%2&quot;; it holds: %3.">
        <source></source>
        <translation>%1 中没有对应模型输入“%2”的数组；现有：%3。</translation>
    </message>
    <message id="Name the array after the input, as in numpy.savez(file, %1=samples).">
        <source></source>
        <translation>请以输入的名称为数组命名，例如 numpy.savez(file, %1=samples)。</translation>
    </message>
    <message id="These arrays of %1 are neither inputs of the model nor &quot;label&quot;, and are ignored: %2.">
        <source></source>
        <translation>%1 中的以下数组既不是模型的输入，也不是 &quot;label&quot;，已忽略：%2。</translation>
    </message>
    <message id="%1 has the shape %2, but the policy&apos;s output has %3.">
        <source></source>
        <translation>%1 的形状为 %2，但策略输出的形状为 %3。</translation>
    </message>
    <message id="Save the demonstrated actions in that shape, with NaN after an episode&apos;s end.">
        <source></source>
        <translation>请按该形状保存示教动作，回合结束后的部分填 NaN。</translation>
    </message>
    <message id="%1 has %2 samples, but the arrays before it have %3." numerus="yes">
        <source></source>
        <translation>
            <numerusform>%1 有 %2 个样本，但它之前的数组有 %3 个。</numerusform>
        </translation>
    </message>
    <message id="Give every array one row for each sample.">
        <source></source>
        <translation>请确保每个数组中每个样本各占一行。</translation>
    </message>
    <message id="%1 holds %2, but the model&apos;s input takes %3.">
        <source></source>
        <translation>%1 的类型为 %2，但模型输入需要 %3。</translation>
    </message>
    <message id="Save the array with that type.">
        <source></source>
        <translation>请以该类型保存数组。</translation>
    </message>
    <message id="%1 holds %2, which is converted to %3 without scaling.">
        <source></source>
        <translation>%1 的类型为 %2，将直接转换为 %3，不做缩放。</translation>
    </message>
    <message id="Give each pixel of the input a class.">
        <source></source>
        <translation>请为输入的每个像素指定一个类别。</translation>
    </message>
    <message id="Give a class index from 0 to %1, or -100, for each token.">
        <source></source>
        <translation>请为每个 token 提供 0 到 %1 的类别索引，或 -100。</translation>
    </message>
    <message id="Give one class index from 0 to %1 for each sample.">
        <source></source>
        <translation>请为每个样本提供一个 0 到 %1 的类别索引。</translation>
    </message>
    <message id="%1 has the shape %2.">
        <source></source>
        <translation>%1 的形状为 %2。</translation>
    </message>
    <message id="%1 has the label %2 for sample %3.">
        <source></source>
        <translation>%1 中样本 %3 的标签为 %2。</translation>
    </message>
    <message id="The class for &quot;%1&quot;">
        <source></source>
        <translation>“%1”对应的类别</translation>
    </message>
    <message id="The labels of %1 can be read in several ways. &quot;%2&quot; is class %3 in the numbering %4, and class %5 in the numbering %6.">
        <source></source>
        <translation>%1 的标签有多种读法。“%2”按 %4 编号是类别 %3，按 %6 编号是类别 %5。</translation>
    </message>
    <message id="Say which the model was trained with%s. torchvision&apos;s ImageFolder takes folders as sorted text.">
        <source></source>
        <translation>请指明模型训练时用的是哪一种%s。torchvision 的 ImageFolder 按文本顺序排列文件夹。</translation>
    </message>
    <message id="The labels count from 1, so each is one above its class.">
        <source></source>
        <translation>标签从 1 开始计数，因此每个标签都比其类别大 1。</translation>
    </message>
    <message id="Give a class index from 0 to %1, or say that the labels count from 1%s.">
        <source></source>
        <translation>请给出 0 到 %1 的类别索引，或指明标签从 1 开始计数%s。</translation>
    </message>
    <message id="Give a class index from 0 to %1, or say which it means%s.">
        <source></source>
        <translation>请提供 0 到 %1 的类别索引，或指明它对应的类别%s。</translation>
    </message>
    <message id="Give a class index from 0 to %1 or one of %2, or say which it means%s.">
        <source></source>
        <translation>请提供 0 到 %1 的类别索引或 %2 之一，或指明它对应的类别%s。</translation>
    </message>
    <message id="%1: the label &quot;%2&quot; fits several classes.">
        <source></source>
        <translation>%1：标签“%2”匹配多个类别。</translation>
    </message>
    <message id="%1: the label &quot;%2&quot; is not one of the model&apos;s classes.">
        <source></source>
        <translation>%1：标签“%2”不是模型的类别。</translation>
    </message>
    <message id="The labels are read as %1.">
        <source></source>
        <translation>标签解读为：%1。</translation>
    </message>
    <message id="Give the Zarr store that the policy was trained on, or normalized observations as .npz.">
        <source></source>
        <translation>请提供训练该策略所用的 Zarr 存储，或 .npz 格式的归一化观测。</translation>
    </message>
    <message id="Give a COCO file, a YOLO folder, or a folder of photos.">
        <source></source>
        <translation>请提供 COCO 文件、YOLO 文件夹或照片文件夹。</translation>
    </message>
    <message id="Give a COCO file, a CSV of image and mask files, or a folder of photos.">
        <source></source>
        <translation>请提供 COCO 文件、列出图像和掩码文件的 CSV，或照片文件夹。</translation>
    </message>
    <message id="Give a SQuAD file, or a table with the columns question, context and answers.">
        <source></source>
        <translation>请提供 SQuAD 文件，或含 question、context 和 answers 列的表格。</translation>
    </message>
    <message id="Give a table of sources and their references, or a text with a source on each line.">
        <source></source>
        <translation>请提供包含原文及其参考译文的表格，或每行一条原文的文本。</translation>
    </message>
    <message id="Give running text as .txt, chats as JSON Lines with &quot;messages&quot;, or a table of texts.">
        <source></source>
        <translation>请提供 .txt 连续文本、含 &quot;messages&quot; 的 JSON Lines 对话，或文本表格。</translation>
    </message>
    <message id="Give a folder of WAV, FLAC, MP3 or Ogg clips, or a CSV of their paths with transcripts or labels.">
        <source></source>
        <translation>请提供 WAV、FLAC、MP3 或 Ogg 音频的文件夹，或列出其路径及转写文本或标签的 CSV。</translation>
    </message>
    <message id="Give texts as CSV, TSV, JSON Lines or .txt, or token ids as .npz.">
        <source></source>
        <translation>请提供 CSV、TSV、JSON Lines 或 .txt 格式的文本，或 .npz 格式的 token ID。</translation>
    </message>
    <message id="Give a folder with an .npz file for each call, or one file whose arrays have a further first axis that counts the calls.">
        <source></source>
        <translation>请提供一个文件夹，每次调用对应一个 .npz 文件；或提供一个文件，其数组多出一个用于区分各次调用的首轴。</translation>
    </message>
    <message id="Give a folder of images, a CSV of image files and labels, or arrays as .npz, .npy or .safetensors.">
        <source></source>
        <translation>请提供图像文件夹、列有图像文件和标签的 CSV，或 .npz、.npy、.safetensors 格式的数组。</translation>
    </message>
    <message id="Give arrays as .npz, .npy or .safetensors, or a CSV with a sample in each row.">
        <source></source>
        <translation>请提供 .npz、.npy 或 .safetensors 格式的数组，或每行一个样本的 CSV。</translation>
    </message>
    <message id="The model has no key-value cache, so it can score a text, but not write one.">
        <source></source>
        <translation>该模型没有键值缓存，因此能为文本打分，但不能生成文本。</translation>
    </message>
    <message id="The model answers in one call, and does not generate.">
        <source></source>
        <translation>该模型一次调用即给出结果，不做生成。</translation>
    </message>
    <message id="Open a language model, a translator or Whisper from its Hugging Face folder, or export its bundle again as ONNX or .pt2.">
        <source></source>
        <translation>请从 Hugging Face 文件夹打开语言模型、翻译模型或 Whisper，或将其模型包重新导出为 ONNX 或 .pt2。</translation>
    </message>
    <message id="The model has no card that says how it starts and ends a text.">
        <source></source>
        <translation>该模型没有说明如何开始和结束文本的模型卡。</translation>
    </message>
    <message id="Give the folder of its bundle, not a file in it.">
        <source></source>
        <translation>请提供其模型包的文件夹，而不是其中的某个文件。</translation>
    </message>
    <message id="%1 is not a kind of samples that Bitpress reads.">
        <source></source>
        <translation>%1 不是 Bitpress 能读取的样本类型。</translation>
    </message>
    <message id="Opening %1">
        <source></source>
        <translation>正在打开 %1</translation>
    </message>
    <message id="%1 holds no samples.">
        <source></source>
        <translation>%1 中没有样本。</translation>
    </message>
    <message id="%1 has the shape %2, but the model takes %3 to %4 along axis %5 of &quot;%6&quot;.">
        <source></source>
        <translation>%1 的形状为 %2，但模型要求“%6”第 %5 轴的长度在 %3 到 %4 之间。</translation>
    </message>
    <message id="Resize the samples, or export the model with a wider range.">
        <source></source>
        <translation>请调整样本尺寸，或以更宽的范围导出模型。</translation>
    </message>
    <message id="%1 has the shape %2, but the model&apos;s input &quot;%3&quot; takes %4.">
        <source></source>
        <translation>%1 的形状为 %2，但模型输入“%3”需要 %4。</translation>
    </message>
    <message id="Put the channels first, with transpose(0, 3, 1, 2).">
        <source></source>
        <translation>请用 transpose(0, 3, 1, 2) 将通道维移到前面。</translation>
    </message>
    <message id="Save the samples in that shape, where N counts them.">
        <source></source>
        <translation>请按该形状保存样本，其中 N 为样本数。</translation>
    </message>
    <message id="The model does not take images: its inputs are %1.">
        <source></source>
        <translation>该模型不接受图像：其输入为 %1。</translation>
    </message>
    <message id="The model does not take a waveform alone: its inputs are %1.">
        <source></source>
        <translation>模型的输入不只是波形：其输入为 %1。</translation>
    </message>
    <message id="Give the samples as an .npz file with an array for each input.">
        <source></source>
        <translation>请以 .npz 文件提供样本，每个输入对应一个数组。</translation>
    </message>
    <message id="Checking the clips">
        <source></source>
        <translation>正在检查音频</translation>
    </message>
    <message id="Clips that are split at pauses into parts of up to %1 seconds: %2 of %3.">
        <source></source>
        <translation>在停顿处切分为最长 %1 秒片段的音频：%3 段中的 %2 段。</translation>
    </message>
    <message id="Clips that are heard in overlapping windows of %1 seconds: %2 of %3.">
        <source></source>
        <translation>按 %1 秒的重叠窗口处理的音频：%3 段中的 %2 段。</translation>
    </message>
    <message id="Clips that are cut to %1 seconds: %2 of %3.">
        <source></source>
        <translation>被截为 %1 秒的音频：%3 段中的 %2 段。</translation>
    </message>
    <message id="%1 has %2 × %3 pixels, but its labels in %4 are for %5 × %6.">
        <source></source>
        <translation>%1 为 %2 × %3 像素，但它在 %4 中的标签对应 %5 × %6。</translation>
    </message>
    <message id="Use the photos as they were labelled, neither resized nor turned.">
        <source></source>
        <translation>请使用标注时的原照片，不要缩放或旋转。</translation>
    </message>
    <message id="Bitpress cannot reproduce this model&apos;s image preprocessing: %1.">
        <source></source>
        <translation>Bitpress 无法复现该模型的图像预处理：%1。</translation>
    </message>
    <message id="Preprocess the images in Python and give them as an .npz file, or set the preprocessing yourself.">
        <source></source>
        <translation>请在 Python 中预处理图像并以 .npz 文件提供，或自行设置预处理。</translation>
    </message>
    <message id="The model does not say how its images are prepared.">
        <source></source>
        <translation>模型没有说明其图像如何预处理。</translation>
    </message>
    <message id="Choose imagenet, yolo, plain for pixels from 0 to 1, or the steps of your own training%s.">
        <source></source>
        <translation>请选择 imagenet、yolo、plain（像素为 0 到 1），或您训练时所用的步骤%s。</translation>
    </message>
    <message id="The preprocessing has %1 means or deviations for %2 channels." numerus="yes">
        <source></source>
        <translation>
            <numerusform>预处理中有 %1 个均值或标准差，但通道有 %2 个。</numerusform>
        </translation>
    </message>
    <message id="Give one value, or one for each channel.">
        <source></source>
        <translation>请提供一个值，或每个通道各一个。</translation>
    </message>
    <message id="The image %1 cannot be decoded: %2.">
        <source></source>
        <translation>无法解码图像 %1：%2。</translation>
    </message>
    <message id="Replace the file, or remove it from the samples.">
        <source></source>
        <translation>请替换该文件，或将其从样本中移除。</translation>
    </message>
    <message id="The 16-bit image %1 has values up to %2, which take more bits than given.">
        <source></source>
        <translation>16 位图像 %1 的值最高达 %2，超出了给定的位数。</translation>
    </message>
    <message id="The 16-bit image %1 has values only up to %2, so it is either very dark or from a camera with fewer bits.">
        <source></source>
        <translation>16 位图像 %1 的值最高只有 %2，它要么很暗，要么来自位数更少的相机。</translation>
    </message>
    <message id="Say how many bits make white, such as 12 or 16%s.">
        <source></source>
        <translation>请指明白色对应多少位，例如 12 或 16%s。</translation>
    </message>
    <message id="%1 is not a JPEG, PNG, WebP, TIFF, BMP or Netpbm image.">
        <source></source>
        <translation>%1 不是 JPEG、PNG、WebP、TIFF、BMP 或 Netpbm 图像。</translation>
    </message>
    <message id="The mask %1 has colours, and no palette that numbers them.">
        <source></source>
        <translation>掩码 %1 是彩色的，却没有为颜色编号的调色板。</translation>
    </message>
    <message id="Save it as a PNG whose grey levels are the classes.">
        <source></source>
        <translation>请将其保存为以灰度值表示类别的 PNG。</translation>
    </message>
    <message id="These files in %1 are not images of a kind that Bitpress reads, and are left out: %2.">
        <source></source>
        <translation>%1 中的以下文件不是 Bitpress 能读取的图像，已跳过：%2。</translation>
    </message>
    <message id="These images in %1 are outside its class folders, and are left out: %2.">
        <source></source>
        <translation>%1 中的以下图像不在类别文件夹内，已跳过：%2。</translation>
    </message>
    <message id="The folders %1 in %2 are splits, not classes, and all of them are read. Give one of them to keep them apart.">
        <source></source>
        <translation>%2 中的文件夹 %1 是数据划分而不是类别，它们都会被读取。若要分开，请只给出其中一个。</translation>
    </message>
    <message id="The samples count as unlabelled, because these folders are not named after a class of the model: %1.">
        <source></source>
        <translation>样本被视为无标签，因为这些文件夹的名称不是模型的类别：%1。</translation>
    </message>
    <message id="The model has no class names, so the folders are numbered in sorted order, as torchvision&apos;s ImageFolder numbers them.">
        <source></source>
        <translation>模型没有类别名称，因此文件夹按排序顺序编号，与 torchvision 的 ImageFolder 一致。</translation>
    </message>
    <message id="%1 lists no image file.">
        <source></source>
        <translation>%1 未列出任何图像文件。</translation>
    </message>
    <message id="Give a column &quot;file&quot; with the images&apos; paths, and a column &quot;label&quot; if there are labels.">
        <source></source>
        <translation>请用 &quot;file&quot; 列给出图像路径；如有标签，再加 &quot;label&quot; 列。</translation>
    </message>
    <message id="%1 has no column headed &quot;label&quot;, so its images count as unlabelled.">
        <source></source>
        <translation>%1 没有标题为 &quot;label&quot; 的列，因此其中的图像视为无标签。</translation>
    </message>
    <message id="The mask %1 has the value %2, which is none of the model&apos;s classes.">
        <source></source>
        <translation>掩码 %1 含有值 %2，它不是模型的任何类别。</translation>
    </message>
    <message id="Give each pixel a class from 0 to %1, or 255 to leave it out.">
        <source></source>
        <translation>请为每个像素指定 0 到 %1 的类别，或用 255 表示忽略。</translation>
    </message>
    <message id="Give each file&apos;s path from the folder that holds the list, and remove rows that are not samples.">
        <source></source>
        <translation>请使用相对于列表所在文件夹的文件路径，并删除不是样本的行。</translation>
    </message>
    <message id="Opening the training data in Python">
        <source></source>
        <translation>正在 Python 中打开训练数据</translation>
    </message>
    <message id="%1 is not a Zarr store.">
        <source></source>
        <translation>%1 不是 Zarr 存储。</translation>
    </message>
    <message id="%1 is neither a JSON object nor a text.">
        <source></source>
        <translation>%1 既不是 JSON 对象，也不是文本。</translation>
    </message>
    <message id="Write one object on each line, such as {&quot;text&quot;: &quot;…&quot;}.">
        <source></source>
        <translation>请每行写一个对象，例如 {&quot;text&quot;: &quot;…&quot;}。</translation>
    </message>
    <message id="%1: there is no file &quot;%2&quot;.">
        <source></source>
        <translation>%1：没有文件“%2”。</translation>
    </message>
    <message id="%1 has %2 cells, but the table has %3 columns." numerus="yes">
        <source></source>
        <translation>
            <numerusform>%1 有 %2 个单元格，但表格有 %3 列。</numerusform>
        </translation>
    </message>
    <message id="Put quotation marks round any cell that holds the separator.">
        <source></source>
        <translation>请给含有分隔符的单元格加上引号。</translation>
    </message>
    <message id="%1 is not valid JSON.">
        <source></source>
        <translation>%1 不是有效的 JSON。</translation>
    </message>
    <message id="%1 has no column &quot;%2&quot;.">
        <source></source>
        <translation>%1 没有“%2”列。</translation>
    </message>
    <message id="%1, line %2">
        <source></source>
        <translation>%1 第 %2 行</translation>
    </message>
    <message id="The sample %1 has NaN or an infinity in &quot;%2&quot;.">
        <source></source>
        <translation>样本 %1 的“%2”中含有 NaN 或无穷大。</translation>
    </message>
    <message id="Repair the sample, or remove it.">
        <source></source>
        <translation>请修正或移除该样本。</translation>
    </message>
    <message id="The sample %1 has another shape than the one before it.">
        <source></source>
        <translation>样本 %1 的形状与前一个不同。</translation>
    </message>
    <message id="Crop the samples to one size, or set batch_size to 1.">
        <source></source>
        <translation>请将样本裁剪为同一尺寸，或将 batch_size 设为 1。</translation>
    </message>
    <message id="The sample %1 has a size that the model was not exported for. It needs %2.">
        <source></source>
        <translation>样本 %1 的尺寸不在模型导出时的范围内。模型要求 %2。</translation>
    </message>
    <message id="Resize the samples, or export the model with an example of their size.">
        <source></source>
        <translation>请调整样本尺寸，或用同样尺寸的示例导出模型。</translation>
    </message>
    <message id="The model cannot take texts of %1 tokens.">
        <source></source>
        <translation>模型无法接受长度为 %1 个 token 的文本。</translation>
    </message>
    <message id="Give a maximum length of %1 or less.">
        <source></source>
        <translation>请将最大长度设为不超过 %1。</translation>
    </message>
    <message id="a column&apos;s title or number">
        <source></source>
        <translation>列的标题或编号</translation>
    </message>
    <message id="an object from your labels to classes">
        <source></source>
        <translation>将你的标签映射到类别的对象</translation>
    </message>
    <message id="The model does not take text alone: its inputs are %1.">
        <source></source>
        <translation>该模型不接受纯文本：其输入为 %1。</translation>
    </message>
    <message id="&quot;%1&quot; with &quot;%2&quot;">
        <source></source>
        <translation>“%1”和“%2”</translation>
    </message>
    <message id="&quot;%1&quot;">
        <source></source>
        <translation>“%1”</translation>
    </message>
    <message id="%1: the text is the column %2, and the label &quot;%3&quot;.">
        <source></source>
        <translation>%1：文本取自%2列，标签取自“%3”列。</translation>
    </message>
    <message id="%1: the text is the column %2, and no column is taken as the label.">
        <source></source>
        <translation>%1：文本取自%2列，没有用作标签的列。</translation>
    </message>
    <message id="These lines of %1 have no text, and are left out: %2.">
        <source></source>
        <translation>%1 的以下行没有文本，已跳过：%2。</translation>
    </message>
    <message id="%1 has a word without a tag.">
        <source></source>
        <translation>%1 有一个词没有标记。</translation>
    </message>
    <message id="Write a word and its tag on each line, and leave a line empty after each sentence.">
        <source></source>
        <translation>请每行写一个词及其标记，并在每个句子后留一个空行。</translation>
    </message>
    <message id="The tags of %1 are numbers, and data sets often number them otherwise than the model, which has: %2.">
        <source></source>
        <translation>%1 的标记是数字，而数据集的编号常与模型不同。模型的类别是：%2。</translation>
    </message>
    <message id="Say which class each number means%s, or that they count the model&apos;s from 0%s.">
        <source></source>
        <translation>请指明每个数字对应的类别%s，或指明它们按模型的类别从 0 计数%s。</translation>
    </message>
    <message id="%1 has %2 words, but %3 tags." numerus="yes">
        <source></source>
        <translation>
            <numerusform>%1 有 %2 个词，却有 %3 个标注。</numerusform>
        </translation>
    </message>
    <message id="Give one tag for each word.">
        <source></source>
        <translation>请为每个词提供一个标注。</translation>
    </message>
    <message id="%1 is read as running text: %2 tokens, in windows of %3.">
        <source></source>
        <translation>%1 按连续文本读取：共 %2 个 token，每个窗口 %3 个。</translation>
    </message>
    <message id="Texts in %1 that are cut to %2 tokens: %3 of %4.">
        <source></source>
        <translation>%1 中被截断为 %2 个词元的文本：%4 条中的 %3 条。</translation>
    </message>
    <message id="The model has no tokenizer, so it cannot be given text.">
        <source></source>
        <translation>该模型没有分词器，因此无法输入文本。</translation>
    </message>
    <message id="Save its tokenizer into the folder that holds the model, with save_pretrained, or give token ids as an .npz file.">
        <source></source>
        <translation>请用 save_pretrained 将分词器保存到模型所在的文件夹，或以 .npz 文件提供 token ID。</translation>
    </message>
    <message id="%1 is not a chat.">
        <source></source>
        <translation>%1 不是对话。</translation>
    </message>
    <message id="Write its messages as [{&quot;role&quot;: &quot;user&quot;, &quot;content&quot;: &quot;…&quot;}, …].">
        <source></source>
        <translation>请将消息写成 [{&quot;role&quot;: &quot;user&quot;, &quot;content&quot;: &quot;…&quot;}, …]。</translation>
    </message>
    <message id="%1 holds chats, but the model has no chat template.">
        <source></source>
        <translation>%1 包含对话，但该模型没有对话模板。</translation>
    </message>
    <message id="Give plain text, or open the model&apos;s instruction-tuned form.">
        <source></source>
        <translation>请提供纯文本，或打开该模型的指令微调版本。</translation>
    </message>
    <message id="Tokenizing">
        <source></source>
        <translation>正在分词</translation>
    </message>
    <message id="%1 is read as %2 chats, through the model&apos;s template, in %3 windows." numerus="yes">
        <source></source>
        <translation>
            <numerusform>%1 通过模型的模板读取为 %2 段对话，共 %3 个窗口。</numerusform>
        </translation>
    </message>
    <message id="The model does not take one vector for a sample: its inputs are %1.">
        <source></source>
        <translation>该模型不接受以单个向量表示的样本：其输入为 %1。</translation>
    </message>
    <message id="%1 has no column &quot;%2&quot;. The model takes: %3.">
        <source></source>
        <translation>%1 没有“%2”列。模型需要：%3。</translation>
    </message>
    <message id="Give the columns those titles, or name the ones to take, in the model&apos;s order%s.">
        <source></source>
        <translation>请给各列使用这些标题，或按模型的顺序指定要用的列%s。</translation>
    </message>
    <message id="%1 has %2 columns of values, but the model takes %3. They are: %4." numerus="yes">
        <source></source>
        <translation>
            <numerusform>%1 有 %2 列数值，但模型需要 %3 列。这些列是：%4。</numerusform>
        </translation>
    </message>
    <message id="If one of them holds labels, head it &quot;label&quot;, or name it%s.">
        <source></source>
        <translation>如果其中一列是标签，请将其标题设为 &quot;label&quot;，或指定该列%s。</translation>
    </message>
    <message id="Name the columns to take, in the model&apos;s order%s.">
        <source></source>
        <translation>请按模型的顺序指定要用的列%s。</translation>
    </message>
    <message id="The columns of %1 go to the model in this order: %2.">
        <source></source>
        <translation>%1 的各列按以下顺序输入模型：%2。</translation>
    </message>
    <message id="These columns of %1 are not used: %2.">
        <source></source>
        <translation>%1 的这些列未被使用：%2。</translation>
    </message>
    <message id="%1: the comma in &quot;%2&quot; may mark decimals or thousands, and no other number in the table shows which.">
        <source></source>
        <translation>%1：“%2”中的逗号可能是小数点，也可能是千位分隔符，且无法从表中其他数字判断。</translation>
    </message>
    <message id="Save the table with decimal points, and no thousands separators.">
        <source></source>
        <translation>请以句点作小数点保存表格，不要使用千位分隔符。</translation>
    </message>
    <message id="The labels are not used, because the model&apos;s task has no metric for them. Name its task%s, or give a metric of your own%s.">
        <source></source>
        <translation>标签未被使用，因为模型的任务没有相应的指标。请指定其任务%s，或提供您自己的指标%s。</translation>
    </message>
    <message id="%1 has NaN or an infinity for sample %2.">
        <source></source>
        <translation>%1 中样本 %2 的值为 NaN 或无穷大。</translation>
    </message>
    <message id="%1: &quot;%2&quot; in the column &quot;%3&quot; is not a number that the model can take.">
        <source></source>
        <translation>%1：“%3”列中的“%2”不是模型能接受的数字。</translation>
    </message>
    <message id="Repair the cell, or remove the row. The table&apos;s decimal mark is &quot;%1&quot;.">
        <source></source>
        <translation>请修正该单元格，或删除该行。此表的小数点符号是“%1”。</translation>
    </message>
    <message id="The labels are all 0 or 1, so they are not used as a regressor&apos;s targets. Say that they are%s, or give a metric of your own%s.">
        <source></source>
        <translation>标签全为 0 或 1，因此不用作回归目标。请声明它们是回归目标%s，或提供您自己的指标%s。</translation>
    </message>
    <message id="The model predicts %1 values for a sample, but %2 gives %3." numerus="yes">
        <source></source>
        <translation>
            <numerusform>模型对每个样本预测 %1 个值，但 %2 给出了 %3 个。</numerusform>
        </translation>
    </message>
    <message id="Give a label for each value. Name a table&apos;s label columns with commas between%s.">
        <source></source>
        <translation>请为每个值提供一个标签。表格的多个标签列用逗号分隔%s。</translation>
    </message>
    <message id="%1 has several label columns, but a sample has one class.">
        <source></source>
        <translation>%1 有多个标签列，但每个样本只有一个类别。</translation>
    </message>
    <message id="Name one column%s.">
        <source></source>
        <translation>请只指定一列%s。</translation>
    </message>
    <message id="Gripper">
        <source></source>
        <translation>夹爪</translation>
    </message>
    <message id="%1: %2 of its commands flip">
        <source></source>
        <translation>%1：%2 的指令发生翻转</translation>
    </message>
    <message id="Action">
        <source></source>
        <translation>动作</translation>
    </message>
    <message id="%1: from float, mean %2, largest %3">
        <source></source>
        <translation>%1：相对浮点，平均 %2，最大 %3</translation>
    </message>
    <message id="%1: from the demonstrations, %2 → %3">
        <source></source>
        <translation>%1：相对示教，%2 → %3</translation>
    </message>
    <message id="%1: from the demonstrations, %2">
        <source></source>
        <translation>%1：相对示教，%2</translation>
    </message>
    <message id="Caution">
        <source></source>
        <translation>注意</translation>
    </message>
    <message id="Action error on recorded samples only stands in for closed-loop success. Try the policy on the robot or in simulation.">
        <source></source>
        <translation>录制样本上的动作误差只是闭环成功率的替代指标。请在机器人上或仿真中测试该策略。</translation>
    </message>
    <message id="The model draws random choices, which ExecuTorch cannot be made to repeat, so a .pte file could not be verified.">
        <source></source>
        <translation>模型会做随机选择，而 ExecuTorch 无法复现这些选择，因此无法验证 .pte 文件。</translation>
    </message>
    <message id="Export as .pt2.">
        <source></source>
        <translation>请导出为 .pt2。</translation>
    </message>
    <message id="%1 names code, which must not pass into a bundle: %2.">
        <source></source>
        <translation>%1 引用了代码，而代码不得进入模型包：%2。</translation>
    </message>
    <message id="Save it again as a plain dictionary of tensors.">
        <source></source>
        <translation>请将其重新保存为仅含张量的普通字典。</translation>
    </message>
    <message id="%1 has changed since it was exported, so it is kept as %2.">
        <source></source>
        <translation>%1 在导出后被修改过，因此保留为 %2。</translation>
    </message>
    <message id="Choose a new folder for the bundle.">
        <source></source>
        <translation>请为模型包选择一个新文件夹。</translation>
    </message>
    <message id="No output folder is given.">
        <source></source>
        <translation>未指定输出文件夹。</translation>
    </message>
    <message id="The output folder %1 is, or holds, %2.">
        <source></source>
        <translation>输出文件夹 %1 就是或包含 %2。</translation>
    </message>
    <message id="%1 is a file, not a folder.">
        <source></source>
        <translation>%1 是文件，不是文件夹。</translation>
    </message>
    <message id="%1 exists and is not a bundle that Bitpress wrote, so it is never replaced.">
        <source></source>
        <translation>%1 已存在，且不是 Bitpress 写出的模型包，因此绝不会被替换。</translation>
    </message>
    <message id="%1 is not a part of the bundle there, and the new bundle needs its name.">
        <source></source>
        <translation>%1 不属于那里的模型包，而新模型包需要这个名称。</translation>
    </message>
    <message id="Rename it, or choose a new folder for the bundle.">
        <source></source>
        <translation>请将它重命名，或为模型包选择新的文件夹。</translation>
    </message>
    <message id="%1 holds a bundle already.">
        <source></source>
        <translation>%1 中已有模型包。</translation>
    </message>
    <message id="Choose a new folder, or ask for it to be replaced%s.">
        <source></source>
        <translation>请选择新文件夹，或指定替换%s。</translation>
    </message>
    <message id="an int8 .pt2 is fast only under torch.compile, which was not run">
        <source></source>
        <translation>int8 的 .pt2 只有在 torch.compile 下才快，而本次未运行编译</translation>
    </message>
    <message id="the model draws random choices, which torch.compile draws differently">
        <source></source>
        <translation>模型会做随机选择，而 torch.compile 的随机结果不同</translation>
    </message>
    <message id="PyTorch, compiled (.pt2)">
        <source></source>
        <translation>PyTorch，编译（.pt2）</translation>
    </message>
    <message id="PyTorch or VersatIL (.pt2)">
        <source></source>
        <translation>PyTorch 或 VersatIL（.pt2）</translation>
    </message>
    <message id="Compiling on the device with torch.compile">
        <source></source>
        <translation>正在设备上用 torch.compile 编译</translation>
    </message>
    <message id="The file cannot run on a device, because %1.">
        <source></source>
        <translation>该文件无法在设备上运行，因为%1。</translation>
    </message>
    <message id="Bitpress does not compile a .pt2 with a cache">
        <source></source>
        <translation>Bitpress 不编译带缓存的 .pt2</translation>
    </message>
    <message id="a compiled model&apos;s state cannot be reset">
        <source></source>
        <translation>已编译模型的状态无法重置</translation>
    </message>
    <message id="torch.compile is not available (%1)">
        <source></source>
        <translation>torch.compile 不可用（%1）</translation>
    </message>
    <message id="These operators cannot be exported in this format: %1.">
        <source></source>
        <translation>以下算子无法以此格式导出：%1。</translation>
    </message>
    <message id="%1 PyTorch may be able to decompose them, but Python is not available. %2">
        <source></source>
        <translation>%1 PyTorch 也许能够分解它们，但 Python 不可用。%2</translation>
    </message>
    <message id="Choose a Python that has torch%s, or export as .pt2, which holds any operator.">
        <source></source>
        <translation>请选择装有 torch 的 Python%s，或导出为可容纳任何算子的 .pt2。</translation>
    </message>
    <message id="Move them out of the model, into the code around it, or export as .pt2, which holds any operator.">
        <source></source>
        <translation>请将它们从模型移到外围代码中，或导出为可容纳任何算子的 .pt2。</translation>
    </message>
    <message id="The ONNX checker refuses the model: %1">
        <source></source>
        <translation>模型未通过 ONNX 检查器：%1</translation>
    </message>
    <message id="Export as .pt2, and please report this.">
        <source></source>
        <translation>请导出为 .pt2，并反馈此问题。</translation>
    </message>
    <message id="%1 holds no expected outputs.">
        <source></source>
        <translation>%1 中没有预期输出。</translation>
    </message>
    <message id="Export the bundle again.">
        <source></source>
        <translation>请重新导出模型包。</translation>
    </message>
    <message id="%1 lacks a value, or has one of the wrong type.">
        <source></source>
        <translation>%1 缺少某个值，或某个值的类型有误。</translation>
    </message>
    <message id="%1, batch %2, threads: %3">
        <source></source>
        <translation>%1，批大小 %2，线程数 %3</translation>
    </message>
    <message id="%1 ms (%2)">
        <source></source>
        <translation>%1 ms（%2）</translation>
    </message>
    <message id="%1 → %2 ms, %3× faster (%4)">
        <source></source>
        <translation>%1 → %2 ms，加速 %3×（%4）</translation>
    </message>
    <message id="%1 → %2 ms, %3× slower (%4)">
        <source></source>
        <translation>%1 → %2 ms，耗时增至 %3×（%4）</translation>
    </message>
    <message id="%1 tokens a second, %2× as fast (%3)">
        <source></source>
        <translation>每秒 %1 个 token，速度为 %2×（%3）</translation>
    </message>
    <message id="%1 tokens a second (%2)">
        <source></source>
        <translation>每秒 %1 个 token（%2）</translation>
    </message>
    <message id="First token">
        <source></source>
        <translation>首个 token</translation>
    </message>
    <message id="%1 ms, after a prompt of %2 tokens">
        <source></source>
        <translation>%1 ms，提示词长 %2 个 token</translation>
    </message>
    <message id="keeps to %1 Hz: of %2 ms, the median call takes %3 and the worst of %4 takes %5">
        <source></source>
        <translation>可达到 %1 Hz：周期为 %2 ms，调用耗时中位数为 %3，%4 次中最差为 %5</translation>
    </message>
    <message id="misses %1 Hz: of %2 ms, the median call takes %3 and the worst of %4 takes %5">
        <source></source>
        <translation>达不到 %1 Hz：周期为 %2 ms，调用耗时中位数为 %3，%4 次中最差为 %5</translation>
    </message>
    <message id="%1, %2">
        <source></source>
        <translation>%1，%2</translation>
    </message>
    <message id="%1 in %2">
        <source></source>
        <translation>%1 层为 %2</translation>
    </message>
    <message id="%1 folded">
        <source></source>
        <translation>%1 层已折叠</translation>
    </message>
    <message id="%1 in float">
        <source></source>
        <translation>%1 层为浮点</translation>
    </message>
    <message id="Layers">
        <source></source>
        <translation>层</translation>
    </message>
    <message id="raised to %1: %2">
        <source></source>
        <translation>已提升为 %1：%2</translation>
    </message>
    <message id="First token after %1 ms">
        <source></source>
        <translation>首个 token 用时 %1 ms</translation>
    </message>
    <message id="%1 tokens at %2 a second, the first after %3 ms">
        <source></source>
        <translation>%1 个 token，每秒 %2 个，首个用时 %3 ms</translation>
    </message>
    <message id="on %1 samples, simulated in %2" numerus="yes">
        <source></source>
        <translation>
            <numerusform>基于 %1 个样本，在 %2 中模拟</numerusform>
        </translation>
    </message>
    <message id="on %1 samples, with %2" numerus="yes">
        <source></source>
        <translation>
            <numerusform>基于 %1 个样本，使用 %2</numerusform>
        </translation>
    </message>
    <message id="Mismatch">
        <source></source>
        <translation>不一致</translation>
    </message>
    <message id="File">
        <source></source>
        <translation>文件</translation>
    </message>
    <message id="computes what was simulated: %1">
        <source></source>
        <translation>计算结果与模拟一致：%1</translation>
    </message>
    <message id="Accuracy is unchecked">
        <source></source>
        <translation>准确率未经检验</translation>
    </message>
    <message id="Only a metric of your own can judge a signal of varying length.">
        <source></source>
        <translation>长度可变的信号只能用您自己的指标来评判。</translation>
    </message>
    <message id="There were no samples to judge it on. Give some to find out.">
        <source></source>
        <translation>没有可用于评判的样本。请提供样本以便检验。</translation>
    </message>
    <message id="The bundle was written without a verdict. Compare it to find out.">
        <source></source>
        <translation>该模型包写入时没有结论。可通过比较来检验。</translation>
    </message>
    <message id="%1, on %2 held-out samples" numerus="yes">
        <source></source>
        <translation>
            <numerusform>%1，基于 %2 个留出样本</numerusform>
        </translation>
    </message>
    <message id="No budget was set">
        <source></source>
        <translation>未设置预算</translation>
    </message>
    <message id="%1.">
        <source></source>
        <translation>%1。</translation>
    </message>
    <message id="Accuracy is kept">
        <source></source>
        <translation>准确率得以保持</translation>
    </message>
    <message id="Accuracy is lost">
        <source></source>
        <translation>准确率损失过大</translation>
    </message>
    <message id="%1; the budget is %2.">
        <source></source>
        <translation>%1；预算为 %2。</translation>
    </message>
    <message id="Verdict">
        <source></source>
        <translation>结论</translation>
    </message>
    <message id="%1. %2">
        <source></source>
        <translation>%1。%2</translation>
    </message>
    <message id="Speed">
        <source></source>
        <translation>速度</translation>
    </message>
    <message id="not measured: %1">
        <source></source>
        <translation>未测量：%1</translation>
    </message>
    <message id="Control">
        <source></source>
        <translation>控制</translation>
    </message>
    <message id="%1, the mean cosine similarity between two embeddings">
        <source></source>
        <translation>%1，两个嵌入之间的平均余弦相似度</translation>
    </message>
    <message id="%1 (95% interval %2 to %3)">
        <source></source>
        <translation>%1（95% 区间 %2 至 %3）</translation>
    </message>
    <message id="%1 → %2">
        <source></source>
        <translation>%1 → %2</translation>
    </message>
    <message id="%1 → %2, %3 points (95% interval %4 to %5)">
        <source></source>
        <translation>%1 → %2，%3 个百分点（95% 区间 %4 至 %5）</translation>
    </message>
    <message id="%1 → %2, %3% (95% interval %4 to %5)">
        <source></source>
        <translation>%1 → %2，%3%（95% 区间 %4 至 %5）</translation>
    </message>
    <message id="points of F1 lost">
        <source></source>
        <translation>个百分点的 F1 损失</translation>
    </message>
    <message id="Agreement">
        <source></source>
        <translation>一致率</translation>
    </message>
    <message id="%1 of top classes are the same">
        <source></source>
        <translation>%1 的首选类别相同</translation>
    </message>
    <message id="Cosine">
        <source></source>
        <translation>余弦</translation>
    </message>
    <message id="%1 between the two embeddings of a sample">
        <source></source>
        <translation>同一样本的两个嵌入之间为 %1</translation>
    </message>
    <message id="SQNR">
        <source></source>
        <translation>SQNR</translation>
    </message>
    <message id="%1 dB">
        <source></source>
        <translation>%1 dB</translation>
    </message>
    <message id="Error">
        <source></source>
        <translation>误差</translation>
    </message>
    <message id="%1: mean %2, largest %3, SQNR %4 dB">
        <source></source>
        <translation>%1：平均 %2，最大 %3，SQNR %4 dB</translation>
    </message>
    <message id="SQNR %1 dB on %2, and %3 dB on this machine">
        <source></source>
        <translation>%2 上的 SQNR 为 %1 dB，本机为 %3 dB</translation>
    </message>
    <message id="Size">
        <source></source>
        <translation>大小</translation>
    </message>
    <message id="%1 → %2, %3 of float">
        <source></source>
        <translation>%1 → %2，为浮点的 %3</translation>
    </message>
    <message id="Download">
        <source></source>
        <translation>下载大小</translation>
    </message>
    <message id="%1, of which the new size is %2">
        <source></source>
        <translation>%1，新大小为其 %2</translation>
    </message>
    <message id="Measured">
        <source></source>
        <translation>测量条件</translation>
    </message>
    <message id="Raised">
        <source></source>
        <translation>已提升</translation>
    </message>
    <message id="Needs">
        <source></source>
        <translation>需要</translation>
    </message>
    <message id="%1 or newer">
        <source></source>
        <translation>%1 或更新版本</translation>
    </message>
    <message id="Device">
        <source></source>
        <translation>设备</translation>
    </message>
    <message id="The file is slower than the float model on the device.">
        <source></source>
        <translation>该文件在设备上比浮点模型慢。</translation>
    </message>
    <message id="On the device the file %1.">
        <source></source>
        <translation>在设备上，该文件%1。</translation>
    </message>
    <message id="The model is far worse than the float one: %1.">
        <source></source>
        <translation>该模型远差于浮点模型：%1。</translation>
    </message>
    <message id="The outputs are far from the float model&apos;s (SQNR %1 dB). Give samples to find out what that costs.">
        <source></source>
        <translation>输出与浮点模型相差很大（SQNR %1 dB）。请提供样本以了解其代价。</translation>
    </message>
    <message id="Accuracy">
        <source></source>
        <translation>准确率</translation>
    </message>
    <message id="Delegated">
        <source></source>
        <translation>已委托</translation>
    </message>
    <message id="%1 of %2 operators run on XNNPACK, in %3 pieces" numerus="yes">
        <source></source>
        <translation>
            <numerusform>%2 个算子中有 %1 个在 XNNPACK 上运行，分为 %3 段</numerusform>
        </translation>
    </message>
    <message id="The file is no smaller than the float model: its scales and extra nodes outweigh what is saved on so few weights.">
        <source></source>
        <translation>该文件不比浮点模型小：权重太少，缩放因子和额外节点的开销超过了省下的空间。</translation>
    </message>
    <message id="The file is slower than the float model on this machine.">
        <source></source>
        <translation>在本机上，该文件比浮点模型慢。</translation>
    </message>
    <message id="The file is slower than the float model on this machine. Its time goes to: %1.">
        <source></source>
        <translation>在本机上，该文件比浮点模型慢。耗时分布：%1。</translation>
    </message>
    <message id="On this machine the file %1.">
        <source></source>
        <translation>在本机上，该文件%1。</translation>
    </message>
    <message id="XNNPACK did not take these, so they run on slow kernels: %1.">
        <source></source>
        <translation>XNNPACK 未接管以下部分，因此它们在慢速内核上运行：%1。</translation>
    </message>
    <message id="%1 is not a Hugging Face text classifier with its tokenizer.">
        <source></source>
        <translation>%1 不是带分词器的 Hugging Face 文本分类器。</translation>
    </message>
    <message id="Give such a folder, or choose the preset &quot;dynamic&quot;.">
        <source></source>
        <translation>请提供这样的文件夹，或选择预设 &quot;dynamic&quot;。</translation>
    </message>
    <message id="The files take no token_type_ids, so they are for single texts, not pairs.">
        <source></source>
        <translation>这些文件不接受 token_type_ids，因此只适用于单条文本，不适用于文本对。</translation>
    </message>
    <message id="%1 is in the hub&apos;s cache, which is not for adding files to.">
        <source></source>
        <translation>%1 位于 Hub 缓存中，不应向其中添加文件。</translation>
    </message>
    <message id="Give an output folder instead.">
        <source></source>
        <translation>请改为指定输出文件夹。</translation>
    </message>
    <message id="%1 exists already.">
        <source></source>
        <translation>%1 已存在。</translation>
    </message>
    <message id="Ask for it to be replaced%s.">
        <source></source>
        <translation>请指定替换%s。</translation>
    </message>
    <message id="SQNR %1 dB on %2, %3 dB simulated (%4 samples)" numerus="yes">
        <source></source>
        <translation>
            <numerusform>在 %2 上 SQNR 为 %1 dB，模拟值为 %3 dB（%4 个样本）</numerusform>
        </translation>
    </message>
    <message id="%1, in %2 steps with the cache">
        <source></source>
        <translation>%1，在 %2 个使用缓存的步骤中</translation>
    </message>
    <message id="%1, and at %2 other sizes" numerus="yes">
        <source></source>
        <translation>
            <numerusform>%1，并在另外 %2 种尺寸下验证</numerusform>
        </translation>
    </message>
    <message id="Verifying the written file">
        <source></source>
        <translation>正在验证写出的文件</translation>
    </message>
    <message id="The outputs of the float model or of the file are NaN, infinite or all zero, so the file cannot be verified.">
        <source></source>
        <translation>浮点模型或该文件的输出为 NaN、无穷大或全零，因此无法验证该文件。</translation>
    </message>
    <message id="Check the checkpoint, and how the samples are scaled.">
        <source></source>
        <translation>请检查该检查点以及样本的缩放方式。</translation>
    </message>
    <message id="The file does not behave as its simulation: %1.">
        <source></source>
        <translation>该文件的行为与模拟不一致：%1。</translation>
    </message>
    <message id="Try the other format or more samples, and please report this.">
        <source></source>
        <translation>请尝试另一种格式或更多样本，并反馈此问题。</translation>
    </message>
    <message id="The file does not behave as its simulation: %1. Full-range weights saturate on processors without VNNI; &quot;reduce_range&quot;: true avoids that.">
        <source></source>
        <translation>该文件的行为与模拟不一致：%1。全范围权重在不支持 VNNI 的处理器上会饱和；设置 &quot;reduce_range&quot;: true 可避免。</translation>
    </message>
    <message id="numbers other than zero">
        <source></source>
        <translation>非零数字</translation>
    </message>
    <message id="%1 is damaged: %2.">
        <source></source>
        <translation>%1 已损坏：%2。</translation>
    </message>
    <message id="Copy, download or save the file again.">
        <source></source>
        <translation>请重新复制、下载或保存该文件。</translation>
    </message>
    <message id="%1 is cut off: its end is missing, as after an interrupted download or copy, or while it is still being written.">
        <source></source>
        <translation>%1 不完整：末尾缺失，可能是下载或复制中断，或文件仍在写入。</translation>
    </message>
    <message id="it is empty">
        <source></source>
        <translation>内容为空</translation>
    </message>
    <message id="%1 is a Git LFS pointer, not the file itself.">
        <source></source>
        <translation>%1 是 Git LFS 指针，不是文件本身。</translation>
    </message>
    <message id="Run &quot;git lfs pull&quot; in its repository.">
        <source></source>
        <translation>请在其仓库中运行“git lfs pull”。</translation>
    </message>
    <message id="%1 is a web page, saved in place of the file.">
        <source></source>
        <translation>%1 是被误存下来的网页，不是所需的文件。</translation>
    </message>
    <message id="Download it again from its direct link, logged in if need be.">
        <source></source>
        <translation>请通过直链重新下载，必要时先登录。</translation>
    </message>
    <message id="%1 must be a JSON object.">
        <source></source>
        <translation>%1 必须是 JSON 对象。</translation>
    </message>
    <message id="Write it in braces, with keys from: %1.">
        <source></source>
        <translation>请写在花括号中，可用的键有：%1。</translation>
    </message>
    <message id="%1 cannot be %2.">
        <source></source>
        <translation>%1 不能为 %2。</translation>
    </message>
    <message id="%1 is missing.">
        <source></source>
        <translation>缺少 %1。</translation>
    </message>
    <message id="Give %1.">
        <source></source>
        <translation>要求：%1。</translation>
    </message>
    <message id="true or false, without quotes">
        <source></source>
        <translation>true 或 false，不加引号</translation>
    </message>
    <message id="a whole number from %1 to %2, without quotes">
        <source></source>
        <translation>%1 到 %2 的整数，不加引号</translation>
    </message>
    <message id="a number from %1 to %2, without quotes">
        <source></source>
        <translation>%1 到 %2 的数字，不加引号</translation>
    </message>
    <message id="text in double quotes">
        <source></source>
        <translation>用双引号括起的文本</translation>
    </message>
    <message id="a list of texts in double quotes">
        <source></source>
        <translation>文本列表，各项用双引号括起</translation>
    </message>
    <message id="a list of numbers">
        <source></source>
        <translation>数字列表</translation>
    </message>
    <message id="%1 has format version %2, but Bitpress %3 reads up to version %4.">
        <source></source>
        <translation>%1 的格式版本为 %2，但 Bitpress %3 最高只能读取版本 %4。</translation>
    </message>
    <message id="Use a newer Bitpress.">
        <source></source>
        <translation>请使用更新版本的 Bitpress。</translation>
    </message>
    <message id="%1 is not a bundle: it has no %2.">
        <source></source>
        <translation>%1 不是模型包：缺少 %2。</translation>
    </message>
    <message id="Give the folder that an export wrote.">
        <source></source>
        <translation>请提供导出时生成的文件夹。</translation>
    </message>
    <message id="[height, width] in pixels">
        <source></source>
        <translation>[高度, 宽度]，单位为像素</translation>
    </message>
    <message id="the rate of training, such as 16000">
        <source></source>
        <translation>训练时的采样率，例如 16000</translation>
    </message>
    <message id="either short_side or resize, not both">
        <source></source>
        <translation>short_side 和 resize 二选一，不能同时指定</translation>
    </message>
    <message id="a letterbox without short_side, resize and crop">
        <source></source>
        <translation>不带 short_side、resize 和 crop 的 letterbox</translation>
    </message>
    <message id="long_side without resize and letterbox">
        <source></source>
        <translation>不带 resize 和 letterbox 的 long_side</translation>
    </message>
    <message id="numbers above zero">
        <source></source>
        <translation>大于零的数字</translation>
    </message>
    <message id="%1 does not hold plain numbers (its type is %2).">
        <source></source>
        <translation>%1 中不是普通数值（其类型为 %2）。</translation>
    </message>
    <message id="Save it as an array of integers or floating-point numbers.">
        <source></source>
        <translation>请将其保存为整数或浮点数数组。</translation>
    </message>
    <message id="it is not an ONNX model">
        <source></source>
        <translation>它不是 ONNX 模型</translation>
    </message>
    <message id="Export the model again with torch.export.export and torch.export.save, in torch 2.9 or newer.">
        <source></source>
        <translation>请在 torch 2.9 或更高版本中用 torch.export.export 和 torch.export.save 重新导出模型。</translation>
    </message>
    <message id="%1 was written by torch %2, in a format that Bitpress, built on torch %3, cannot read.">
        <source></source>
        <translation>%1 由 torch %2 写出，基于 torch %3 构建的 Bitpress 无法读取其格式。</translation>
    </message>
    <message id="Export the model again with torch %1.">
        <source></source>
        <translation>请用 torch %1 重新导出模型。</translation>
    </message>
    <message id="%1 was written by torch.save and holds no graph.">
        <source></source>
        <translation>%1 由 torch.save 写出，不含计算图。</translation>
    </message>
    <message id="Give it the ending .pt, and open it with its architecture.">
        <source></source>
        <translation>请将扩展名改为 .pt，并在打开时指定架构。</translation>
    </message>
    <message id="%1 holds no exported program.">
        <source></source>
        <translation>%1 中没有导出的程序。</translation>
    </message>
    <message id="%1 has the layout of torch 2.8 or older, which pickles its weights; Bitpress is built on torch %2.">
        <source></source>
        <translation>%1 采用 torch 2.8 或更早版本的布局，权重以 pickle 存储；Bitpress 基于 torch %2 构建。</translation>
    </message>
    <message id="%1 uses %2, which Bitpress cannot handle.">
        <source></source>
        <translation>%1 使用了 Bitpress 无法处理的 %2。</translation>
    </message>
    <message id="Export the plain float model instead.">
        <source></source>
        <translation>请改为导出普通的浮点模型。</translation>
    </message>
    <message id="its description of the model cannot be read">
        <source></source>
        <translation>无法读取其中的模型描述</translation>
    </message>
    <message id="%1 is a TorchScript file, which Bitpress cannot run.">
        <source></source>
        <translation>%1 是 TorchScript 文件，Bitpress 无法运行。</translation>
    </message>
    <message id="%1 is a spreadsheet workbook, not a text table.">
        <source></source>
        <translation>%1 是电子表格工作簿，不是文本表格。</translation>
    </message>
    <message id="Save it as CSV, or as .xlsx with that ending.">
        <source></source>
        <translation>请将其保存为 CSV，或保存为带该扩展名的 .xlsx。</translation>
    </message>
    <message id="%1 is compressed.">
        <source></source>
        <translation>%1 是压缩文件。</translation>
    </message>
    <message id="Unpack it.">
        <source></source>
        <translation>请先解压。</translation>
    </message>
    <message id="%1 is not a text file.">
        <source></source>
        <translation>%1 不是文本文件。</translation>
    </message>
    <message id="Save it as UTF-8, or name its encoding, such as utf-16le%s.">
        <source></source>
        <translation>请另存为 UTF-8，或指明其编码，例如 utf-16le%s。</translation>
    </message>
    <message id="%1, line %2: a quotation mark is never closed.">
        <source></source>
        <translation>%1 第 %2 行：引号未闭合。</translation>
    </message>
    <message id="Close it, or remove it.">
        <source></source>
        <translation>请补全或删除该引号。</translation>
    </message>
    <message id="its header has an impossible size">
        <source></source>
        <translation>其文件头大小异常</translation>
    </message>
    <message id="its header cannot be read">
        <source></source>
        <translation>无法读取其文件头</translation>
    </message>
    <message id="%1 was saved on a big-endian machine.">
        <source></source>
        <translation>%1 是在大端序机器上保存的。</translation>
    </message>
    <message id="Load it with torch.load on this one, and save it again.">
        <source></source>
        <translation>请在本机上用 torch.load 加载后重新保存。</translation>
    </message>
    <message id="%1 is a zip archive, but not one from torch.save.">
        <source></source>
        <translation>%1 是 zip 压缩包，但不是 torch.save 生成的。</translation>
    </message>
    <message id="If torch.export.save wrote it, give it the ending .pt2; else unpack it.">
        <source></source>
        <translation>如果它由 torch.export.save 写出，请将扩展名改为 .pt2；否则请解压。</translation>
    </message>
    <message id="%1 is a plain Python pickle, not a file from torch.save.">
        <source></source>
        <translation>%1 是普通的 Python pickle，不是 torch.save 生成的文件。</translation>
    </message>
    <message id="Save the model&apos;s state_dict() with torch.save.">
        <source></source>
        <translation>请用 torch.save 保存模型的 state_dict()。</translation>
    </message>
    <message id="a tensor does not fit its data">
        <source></source>
        <translation>某个张量与其数据不匹配</translation>
    </message>
    <message id="%1 keeps its weights in %2, which is missing.">
        <source></source>
        <translation>%1 的权重保存在 %2 中，但该文件不存在。</translation>
    </message>
    <message id="epoch %1">
        <source></source>
        <translation>第 %1 轮</translation>
    </message>
    <message id="step %1">
        <source></source>
        <translation>第 %1 步</translation>
    </message>
    <message id="Say which class it means, or &quot;none&quot; to leave it out; &quot;*=none&quot; leaves out all that the model lacks%s.">
        <source></source>
        <translation>请指明它对应的类别，或用“none”将其忽略；“*=none”会忽略模型没有的所有类别%s。</translation>
    </message>
    <message id="%1: the model has no class for the category &quot;%2&quot;.">
        <source></source>
        <translation>%1：模型没有与“%2”对应的类别。</translation>
    </message>
    <message id="%1 %2">
        <source></source>
        <translation>%1 %2</translation>
    </message>
    <message id="%1 is a file for llama.cpp or OpenVINO, which Bitpress can compare with others, but not open.">
        <source></source>
        <translation>%1 是 llama.cpp 或 OpenVINO 的文件，Bitpress 可以将它与其他模型比较，但无法打开。</translation>
    </message>
    <message id="%1 is neither a PyTorch checkpoint nor a safetensors file.">
        <source></source>
        <translation>%1 既不是 PyTorch 检查点，也不是 safetensors 文件。</translation>
    </message>
    <message id="Unpack it if it is an archive, or save the weights with torch.save.">
        <source></source>
        <translation>如果是压缩包请先解压，或用 torch.save 保存权重。</translation>
    </message>
    <message id="it has no weight_map">
        <source></source>
        <translation>它没有 weight_map</translation>
    </message>
    <message id="it names a shard outside its folder">
        <source></source>
        <translation>它引用了所在文件夹之外的分片</translation>
    </message>
    <message id="%1 lacks its shard %2.">
        <source></source>
        <translation>%1 缺少分片 %2。</translation>
    </message>
    <message id="Bitpress cannot read values of the type %1.">
        <source></source>
        <translation>Bitpress 无法读取 %1 类型的值。</translation>
    </message>
    <message id="Use the checkpoint with the model&apos;s float weights.">
        <source></source>
        <translation>请使用含有模型浮点权重的检查点。</translation>
    </message>
    <message id="%1 is not valid YAML: %2, in line %3.">
        <source></source>
        <translation>%1 不是有效的 YAML：%2，位于第 %3 行。</translation>
    </message>
    <message id="Correct that line; YAML is indented with spaces, not tabs.">
        <source></source>
        <translation>请修正该行；YAML 用空格缩进，不能用制表符。</translation>
    </message>
    <message id="%1 has the key &quot;%2&quot; twice.">
        <source></source>
        <translation>%1 中的键“%2”出现了两次。</translation>
    </message>
    <message id="it is not a zip archive">
        <source></source>
        <translation>它不是 zip 压缩包</translation>
    </message>
    <message id="its list of entries cannot be read">
        <source></source>
        <translation>无法读取其条目列表</translation>
    </message>
    <message id="it lacks the entry %1">
        <source></source>
        <translation>缺少条目 %1</translation>
    </message>
    <message id="%1 uses a rare kind of zip compression.">
        <source></source>
        <translation>%1 使用了少见的 zip 压缩方式。</translation>
    </message>
    <message id="Save it again uncompressed, or with deflate.">
        <source></source>
        <translation>请以不压缩或 deflate 方式重新保存。</translation>
    </message>
    <message id="the entry %1 lies outside the file">
        <source></source>
        <translation>条目 %1 超出了文件范围</translation>
    </message>
    <message id="the entry %1 fails its checksum">
        <source></source>
        <translation>条目 %1 的校验和不符</translation>
    </message>
    <message id="The input &quot;%1&quot; is a number, not a tensor.">
        <source></source>
        <translation>输入“%1”是数字，不是张量。</translation>
    </message>
    <message id="Export the model with that input fixed, or as a tensor.">
        <source></source>
        <translation>导出模型时，请将该输入固定，或改为张量。</translation>
    </message>
    <message id="An action chunk of %1 values cannot be compared with one of %2." numerus="yes">
        <source></source>
        <translation>
            <numerusform>含 %1 个值的动作块无法与含 %2 个值的动作块比较。</numerusform>
        </translation>
    </message>
    <message id="Give demonstrated actions in the shape of the policy&apos;s output.">
        <source></source>
        <translation>请按策略输出的形状提供示教动作。</translation>
    </message>
    <message id="The outputs differ in number or shape from the float model&apos;s.">
        <source></source>
        <translation>输出的数量或形状与浮点模型不同。</translation>
    </message>
    <message id="If their sizes depend on the values, leave the layers that decide them in float.">
        <source></source>
        <translation>如果输出大小取决于数值，请将决定其大小的层保留为浮点。</translation>
    </message>
    <message id="Top-1">
        <source></source>
        <translation>Top-1</translation>
    </message>
    <message id="Top-5">
        <source></source>
        <translation>Top-5</translation>
    </message>
    <message id="Classification">
        <source></source>
        <translation>分类</translation>
    </message>
    <message id="F1">
        <source></source>
        <translation>F1</translation>
    </message>
    <message id="Perplexity">
        <source></source>
        <translation>困惑度</translation>
    </message>
    <message id="Demo error">
        <source></source>
        <translation>示教误差</translation>
    </message>
    <message id="Change in the error from the demonstrations">
        <source></source>
        <translation>与示教之间误差的变化</translation>
    </message>
    <message id="The model&apos;s outputs are not the actions of a policy as described.">
        <source></source>
        <translation>模型的输出与所描述的策略动作不符。</translation>
    </message>
    <message id="Each output must be [batch, steps, dimensions] or [batch, dimensions], and a model card must list one action for each.">
        <source></source>
        <translation>每个输出必须为 [batch, steps, dimensions] 或 [batch, dimensions]，且模型卡必须为每个输出列出一个动作。</translation>
    </message>
    <message id="Robot policy">
        <source></source>
        <translation>机器人策略</translation>
    </message>
    <message id="The model card names the task &quot;%1&quot;, which does not fit the model.">
        <source></source>
        <translation>模型卡指定的任务“%1”与模型不符。</translation>
    </message>
    <message id="That needs the inputs input_ids and attention_mask, and a first output of [batch, tokens, classes].">
        <source></source>
        <translation>该任务需要输入 input_ids 和 attention_mask，且第一个输出为 [batch, tokens, classes]。</translation>
    </message>
    <message id="That needs a first output of [batch, classes].">
        <source></source>
        <translation>该任务需要第一个输出为 [batch, classes]。</translation>
    </message>
    <message id="%1 holds pickled tensor types, and loading them runs whatever code they name, with your rights.">
        <source></source>
        <translation>%1 含有以 pickle 存储的张量类型，加载时会以你的权限运行其引用的任意代码。</translation>
    </message>
    <message id="Go on only if you trust it%s.">
        <source></source>
        <translation>请确认可信后再继续%s。</translation>
    </message>
    <message id="%1 was not written by Bitpress, so it has no report and no probe.">
        <source></source>
        <translation>%1 不是由 Bitpress 写出的，因此没有报告和探针。</translation>
    </message>
    <message id="Measure it against its run with &quot;bitpress-cli compare&quot;.">
        <source></source>
        <translation>请用“bitpress-cli compare”将其与对应的运行对比测量。</translation>
    </message>
    <message id="Checking the files">
        <source></source>
        <translation>正在检查文件</translation>
    </message>
    <message id="These files of %1 are missing or have changed since the export: %2.">
        <source></source>
        <translation>%1 的以下文件缺失，或在导出后已被更改：%2。</translation>
    </message>
    <message id="Copy or export the bundle again.">
        <source></source>
        <translation>请重新复制或导出模型包。</translation>
    </message>
    <message id="The probe of %1 may hold your samples, so it is not sent to the device.">
        <source></source>
        <translation>%1 的探针可能含有你的样本，因此不会发送到设备。</translation>
    </message>
    <message id="Agree to send samples there%s, or export the bundle again without keeping any.">
        <source></source>
        <translation>请同意向其发送样本%s，或在不保留样本的情况下重新导出。</translation>
    </message>
    <message id="Running the probe">
        <source></source>
        <translation>正在运行探针</translation>
    </message>
    <message id="The int8 arithmetic was simulated; this machine&apos;s integer kernels were not run.">
        <source></source>
        <translation>int8 运算为模拟执行，未运行本机的整数内核。</translation>
    </message>
    <message id="Static int8 needs real samples to calibrate on.">
        <source></source>
        <translation>静态 int8 需要真实样本来校准。</translation>
    </message>
    <message id="These settings need real samples.">
        <source></source>
        <translation>这些设置需要真实样本。</translation>
    </message>
    <message id="Give some that are typical of what the model will see%s.">
        <source></source>
        <translation>请提供能代表模型实际输入的样本%s。</translation>
    </message>
    <message id="Taking an earlier calibration">
        <source></source>
        <translation>正在采用先前的校准</translation>
    </message>
    <message id="The slow repairs, such as GPTQ, need real samples.">
        <source></source>
        <translation>GPTQ 等慢速修复需要真实样本。</translation>
    </message>
    <message id="Give some that are typical of what the model will see%s, or remove those repairs.">
        <source></source>
        <translation>请提供能代表模型实际输入的样本%s，或移除这些修复。</translation>
    </message>
    <message id="%1, %2× as fast, %3">
        <source></source>
        <translation>%1，速度 %2×，%3</translation>
    </message>
    <message id="%1, %2× smaller, %3">
        <source></source>
        <translation>%1，压缩比 %2×，%3</translation>
    </message>
    <message id="There is no model to compare.">
        <source></source>
        <translation>没有可比较的模型。</translation>
    </message>
    <message id="Add at least one.">
        <source></source>
        <translation>请至少添加一个。</translation>
    </message>
    <message id="%1 has no model card, so its samples are prepared as for %2.">
        <source></source>
        <translation>%1 没有模型卡，因此按 %2 的方式准备样本。</translation>
    </message>
    <message id="%1 cannot be given the same noise as %2, so its errors include that of drawing other noise.">
        <source></source>
        <translation>无法为 %1 提供与 %2 相同的噪声，因此其误差包含噪声不同带来的部分。</translation>
    </message>
    <message id="%1 is timed on a batch of %2, not %3: it takes no such batch, or there are too few samples.">
        <source></source>
        <translation>%1 按批大小 %2 而非 %3 计时：它不接受该批大小，或样本太少。</translation>
    </message>
    <message id="The times are the device&apos;s. Peak memory and the profiles are this machine&apos;s.">
        <source></source>
        <translation>时间来自设备；峰值内存和性能剖析来自本机。</translation>
    </message>
    <message id="The outputs of %1 differ in number or shape from those of %2.">
        <source></source>
        <translation>%1 的输出在数量或形状上与 %2 不同。</translation>
    </message>
    <message id="Compare forms of one model, or evaluate each by itself.">
        <source></source>
        <translation>请比较同一模型的不同形式，或分别评估。</translation>
    </message>
    <message id="%1 and %2 cut the source into different samples.">
        <source></source>
        <translation>%1 和 %2 将数据源切分成了不同的样本。</translation>
    </message>
    <message id="Give the same --max-length to both, or evaluate each by itself.">
        <source></source>
        <translation>请为两者指定相同的 --max-length，或分别评估。</translation>
    </message>
    <message id="Comparing">
        <source></source>
        <translation>正在比较</translation>
    </message>
    <message id="Only the first window is shown.">
        <source></source>
        <translation>只显示第一个窗口。</translation>
    </message>
    <message id="only a bundle or an exported file runs on a device">
        <source></source>
        <translation>只有模型包或导出的文件能在设备上运行</translation>
    </message>
    <message id="The reference cannot be timed on %1, so the speed of a model on it includes the difference between the runtimes. %2">
        <source></source>
        <translation>无法在 %1 上为参照模型计时，因此其上模型的速度包含了运行时之间的差异。%2</translation>
    </message>
    <message id="Timing">
        <source></source>
        <translation>正在计时</translation>
    </message>
    <message id="The speed of a model on %1 is over that of the reference on %1 too. Their peak memory includes the difference between the runtimes.">
        <source></source>
        <translation>%1 上模型的速度是相对于同样在 %1 上的参照模型而言的。峰值内存则包含运行时之间的差异。</translation>
    </message>
    <message id="Profiling">
        <source></source>
        <translation>正在分析性能</translation>
    </message>
    <message id="The text is cut to its first %1 tokens.">
        <source></source>
        <translation>文本已截断为前 %1 个 token。</translation>
    </message>
    <message id="Writing the model">
        <source></source>
        <translation>正在写入模型</translation>
    </message>
    <message id="Loading the written file">
        <source></source>
        <translation>正在加载已写入的文件</translation>
    </message>
    <message id="Compiling the int8 model with torch.compile">
        <source></source>
        <translation>正在用 torch.compile 编译 int8 模型</translation>
    </message>
    <message id="there are no evaluation samples">
        <source></source>
        <translation>没有评估样本</translation>
    </message>
    <message id="%1 has no int8 kernel for these layers as they are used, so they are smaller, but no faster: %2.">
        <source></source>
        <translation>%1 没有适合这些层当前用法的 int8 内核，因此它们更小，但不会更快：%2。</translation>
    </message>
    <message id="Writing the bundle">
        <source></source>
        <translation>正在写入模型包</translation>
    </message>
    <message id="The samples are too few to tell a mismatch from chance: %1. The file is verified on made-up inputs instead.">
        <source></source>
        <translation>样本太少，无法判断偏差是否出于偶然：%1。因此改用合成输入验证文件。</translation>
    </message>
    <message id="torch.compile has int8 kernels for only %1 of the %2 quantized layers; the others are smaller, but no faster.">
        <source></source>
        <translation>%2 个量化层中，torch.compile 只对 %1 个有 int8 内核；其余的体积更小，但不会更快。</translation>
    </message>
    <message id="Evaluating the written file">
        <source></source>
        <translation>正在评估写出的文件</translation>
    </message>
    <message id="The file computes otherwise on the device: %1.">
        <source></source>
        <translation>该文件在设备上的计算结果不同：%1。</translation>
    </message>
    <message id="Update the runtime there, or try another execution provider.">
        <source></source>
        <translation>请更新设备上的运行时，或换一个执行提供程序。</translation>
    </message>
    <message id="The float model is not timed, to save memory. Give evaluation samples to have it timed too.">
        <source></source>
        <translation>为节省内存，未对浮点模型计时。提供评估样本即可对其计时。</translation>
    </message>
    <message id="Compiling the float model with torch.compile">
        <source></source>
        <translation>正在用 torch.compile 编译浮点模型</translation>
    </message>
    <message id="The bundle is written, and verified on this machine only. %1">
        <source></source>
        <translation>模型包已写出，但只在本机上验证过。%1</translation>
    </message>
    <message id="%1 &quot;verify&quot; and &quot;compare&quot; can then run the bundle there.">
        <source></source>
        <translation>%1 之后可用“verify”和“compare”在设备上运行该模型包。</translation>
    </message>
    <message id="The first choice was over the budget, with %1, so it was tuned.">
        <source></source>
        <translation>首选方案超出预算（%1），因此进行了调优。</translation>
    </message>
    <message id="The first choice was slower than float, so it was tuned.">
        <source></source>
        <translation>首选方案比浮点更慢，因此进行了调优。</translation>
    </message>
    <message id="After learning, the model was still over the budget, with %1. So more layers are raised, and it learns again.">
        <source></source>
        <translation>学习之后模型仍超出预算（%1）。因此将提升更多层的精度，并重新学习。</translation>
    </message>
    <message id="The layers to blame cannot be named. %1">
        <source></source>
        <translation>无法指出造成问题的层。%1</translation>
    </message>
    <message id="Accuracy is lost, so no bundle was written: %1">
        <source></source>
        <translation>准确率损失过大，因此未写入模型包：%1</translation>
    </message>
    <message id="%1 Apart from the pruning, these layers hurt most: %2.">
        <source></source>
        <translation>%1 除剪枝外，以下层的影响最大：%2。</translation>
    </message>
    <message id="%1 These layers hurt most: %2.">
        <source></source>
        <translation>%1 以下层的影响最大：%2。</translation>
    </message>
    <message id="Choose a preset that tunes itself, such as the default, leave those layers in float, or allow more%s.">
        <source></source>
        <translation>请选择会自动调优的预设（如默认预设）、将这些层保留为浮点，或放宽预算%s。</translation>
    </message>
    <message id="Prune less, or allow more%s.">
        <source></source>
        <translation>请减少剪枝，或放宽预算%s。</translation>
    </message>
    <message id="Check that the samples are prepared as in training, or allow more%s.">
        <source></source>
        <translation>请检查样本的预处理是否与训练时一致，或放宽预算%s。</translation>
    </message>
    <message id="only a metric of your own could judge static int8">
        <source></source>
        <translation>只有您自己的指标才能评判静态 int8</translation>
    </message>
    <message id="int4 weights ruin some models, so they need real samples to be checked and repaired on.">
        <source></source>
        <translation>int4 权重会毁掉某些模型，因此需要真实样本来检验和修复。</translation>
    </message>
    <message id="Give some that are typical of what the model will see%s, or choose the preset &quot;weights&quot;.">
        <source></source>
        <translation>请提供能代表模型实际输入的样本%s，或选择预设 &quot;weights&quot;。</translation>
    </message>
    <message id="The samples come from the policy&apos;s training data, %1.">
        <source></source>
        <translation>样本来自该策略的训练数据 %1。</translation>
    </message>
    <message id="The policy&apos;s training data is no longer at %1.">
        <source></source>
        <translation>该策略的训练数据已不在 %1。</translation>
    </message>
    <message id="Give the place where it is now%s.">
        <source></source>
        <translation>请提供它现在的位置%s。</translation>
    </message>
    <message id="The model draws noise. The file takes it as further inputs, from &quot;%1&quot; on, and every comparison gives both sides the same.">
        <source></source>
        <translation>模型会抽取噪声。文件从“%1”起将其作为额外输入，每次比较时双方得到相同的噪声。</translation>
    </message>
    <message id="The model draws noise, and so does the file. It is verified and measured through a twin that is given the same noise as the float model.">
        <source></source>
        <translation>模型会采样噪声，该文件也是如此。验证和测量通过一个孪生模型进行，它使用与浮点模型相同的噪声。</translation>
    </message>
    <message id="The model keeps state in %1, so each sample is run after those before it.">
        <source></source>
        <translation>模型在 %1 中保存状态，因此每个样本都在其之前的样本之后运行。</translation>
    </message>
    <message id="The ONNX file returns each &quot;next_state_&quot; output for the &quot;state_&quot; input of the next call. A call without those inputs starts a new stream.">
        <source></source>
        <translation>ONNX 文件返回的每个“next_state_”输出用作下一次调用的“state_”输入。不带这些输入的调用会开始新的数据流。</translation>
    </message>
    <message id="Only a text classifier&apos;s files can be added in place.">
        <source></source>
        <translation>只有文本分类器的文件可以就地添加。</translation>
    </message>
    <message id="Choose the preset &quot;onnx-text-classifier&quot;, or give an output folder.">
        <source></source>
        <translation>请选择预设 &quot;onnx-text-classifier&quot;，或指定输出文件夹。</translation>
    </message>
    <message id="There are no samples, so the file is run on made-up inputs.">
        <source></source>
        <translation>没有样本，因此用虚构的输入来运行该文件。</translation>
    </message>
    <message id="Scoring the layers needs real samples.">
        <source></source>
        <translation>为各层评分需要真实样本。</translation>
    </message>
    <message id="The recipe compresses no layer, so there is nothing to score.">
        <source></source>
        <translation>配方未压缩任何层，因此无可评分。</translation>
    </message>
    <message id="Give a target a scheme.">
        <source></source>
        <translation>请为某个目标指定方案。</translation>
    </message>
    <message id="the steps of a .pt2 are not profiled">
        <source></source>
        <translation>不对 .pt2 的各步骤做性能剖析</translation>
    </message>
    <message id="its int8 arithmetic is only simulated">
        <source></source>
        <translation>其 int8 运算只是模拟的</translation>
    </message>
    <message id="it runs inside Python, with %1">
        <source></source>
        <translation>它通过 %1 在 Python 中运行</translation>
    </message>
    <message id="Only a bundle or an exported file runs on a device, and %1 is neither.">
        <source></source>
        <translation>只有模型包或导出的文件能在设备上运行，而 %1 两者都不是。</translation>
    </message>
    <message id="Export it first, with the preset &quot;float&quot; to keep it as it is.">
        <source></source>
        <translation>请先导出；使用预设“float”可保持原样。</translation>
    </message>
    <message id="Evaluating">
        <source></source>
        <translation>正在评估</translation>
    </message>
    <message id="The samples have no labels, so there is no accuracy to give.">
        <source></source>
        <translation>样本没有标签，因此无法给出准确率。</translation>
    </message>
    <message id="This model has no metric of its own; its outputs can only be compared with another&apos;s.">
        <source></source>
        <translation>该模型没有自己的指标；只能将其输出与其他模型比较。</translation>
    </message>
    <message id="Factory">
        <source></source>
        <translation>工厂函数</translation>
    </message>
    <message id="Sharpening the plot">
        <source></source>
        <translation>正在细化图表</translation>
    </message>
    <message id="waiting">
        <source></source>
        <translation>等待中</translation>
    </message>
    <message id="queued">
        <source></source>
        <translation>已排队</translation>
    </message>
    <message id="running">
        <source></source>
        <translation>运行中</translation>
    </message>
    <message id="finished">
        <source></source>
        <translation>已完成</translation>
    </message>
    <message id="failed">
        <source></source>
        <translation>失败</translation>
    </message>
    <message id="stopped">
        <source></source>
        <translation>已停止</translation>
    </message>
    <message id="Put it back, or open a copy of the project that has it.">
        <source></source>
        <translation>请将其放回原处，或打开含有它的项目副本。</translation>
    </message>
    <message id="&quot;%1&quot; in %2 runs from %3 to %4, which looks like pixels that were not normalized. Prepare the samples as in training.">
        <source></source>
        <translation>%2 中“%1”的取值为 %3 到 %4，像是未归一化的像素。请按训练时的方式准备样本。</translation>
    </message>
    <message id="&quot;%1&quot; is typically %2 in the calibration samples, but %3 in the evaluation samples. Check that both are scaled as in training.">
        <source></source>
        <translation>“%1”在校准样本中的典型值为 %2，在评估样本中却为 %3。请确认两者的缩放方式都与训练时一致。</translation>
    </message>
    <message id="Evaluation uses the %1 samples of the run&apos;s own validation episodes." numerus="yes">
        <source></source>
        <translation>
            <numerusform>评估使用该运行自身验证回合中的 %1 个样本。</numerusform>
        </translation>
    </message>
    <message id="%1 has a single sample, so none can be kept apart for evaluation.">
        <source></source>
        <translation>%1 只有一个样本，无法留出样本用于评估。</translation>
    </message>
    <message id="Give more samples.">
        <source></source>
        <translation>请提供更多样本。</translation>
    </message>
    <message id="%1 of the %2 samples are kept apart for evaluation." numerus="yes">
        <source></source>
        <translation>
            <numerusform>已从 %2 个样本中留出 %1 个用于评估。</numerusform>
        </translation>
    </message>
    <message id="The evaluation samples are the calibration samples, which flatters the result.">
        <source></source>
        <translation>评估样本就是校准样本，结果会偏乐观。</translation>
    </message>
    <message id="Evaluation samples that are also used for calibration are left out: %1.">
        <source></source>
        <translation>已排除同时用于校准的评估样本：%1。</translation>
    </message>
    <message id="The model has no batch axis, so each sample is the inputs of one call.">
        <source></source>
        <translation>模型没有批次轴，因此每个样本就是一次调用的全部输入。</translation>
    </message>
    <message id="The model was exported with its batch size fixed at %1, so it is fed %1 at a time, and so must an exported file be. For a free batch size, export it with dynamic_shapes and an example batch of 2.">
        <source></source>
        <translation>模型导出时批大小固定为 %1，因此每次输入 %1 个样本，导出的文件也必须如此。如需可变批大小，请使用 dynamic_shapes 并以批大小为 2 的示例导出。</translation>
    </message>
    <message id="The model does not take batches of %1, so it is fed %2 at a time.">
        <source></source>
        <translation>模型不接受批大小 %1，因此每次输入 %2 个样本。</translation>
    </message>
    <message id="So few calibration samples (%1) may miss the ranges that real inputs reach.">
        <source></source>
        <translation>校准样本太少（%1 个），可能覆盖不了真实输入的范围。</translation>
    </message>
    <message id="The model is calibrated on %1 texts that the float model wrote.">
        <source></source>
        <translation>模型使用浮点模型生成的 %1 段文本校准。</translation>
    </message>
    <message id="The model is judged on %1 texts that the float model wrote. Give samples to judge it on your own.">
        <source></source>
        <translation>模型依据浮点模型生成的 %1 段文本评判。提供样本即可用您自己的数据评判。</translation>
    </message>
    <message id="%1 cannot be timed on this machine.">
        <source></source>
        <translation>无法在本机上为 %1 计时。</translation>
    </message>
    <message id="Choose a device that has that runtime%s, or minimize the size.">
        <source></source>
        <translation>请选择装有该运行时的设备%s，或改为最小化大小。</translation>
    </message>
    <message id="Latency is minimized only on a real runtime, and a .pt2 has none until it is compiled.">
        <source></source>
        <translation>只有在真实运行时上才能最小化延迟，而 .pt2 在编译前没有运行时。</translation>
    </message>
    <message id="Export as ONNX or .pte, or minimize the size.">
        <source></source>
        <translation>请导出为 ONNX 或 .pte，或改为最小化体积。</translation>
    </message>
    <message id="%1, on %2 samples that the search never saw, simulated on %3">
        <source></source>
        <translation>%1，基于搜索未见过的 %2 个样本，在 %3 上模拟</translation>
    </message>
    <message id="%1, on %2 samples that the search never saw, on %3">
        <source></source>
        <translation>%1，基于搜索未见过的 %2 个样本，在 %3 上运行</translation>
    </message>
    <message id="No winner kept to the budget when it was confirmed. The last: %1; %2.">
        <source></source>
        <translation>没有优胜者在确认时符合预算。最后一个：%1；%2。</translation>
    </message>
    <message id="Give some hundreds to calibrate on%s, and as many to evaluate on%s.">
        <source></source>
        <translation>请提供几百个用于校准的样本%s，以及同样多用于评估的样本%s。</translation>
    </message>
    <message id="A winner of %1 failed its confirmation: %2.">
        <source></source>
        <translation>一个 %1 的优胜者未通过确认：%2。</translation>
    </message>
    <message id="No scheme of this format suits the chosen layers.">
        <source></source>
        <translation>此格式没有适合所选层的方案。</translation>
    </message>
    <message id="%1; %2% pruned">
        <source></source>
        <translation>%1；剪枝 %2%</translation>
    </message>
    <message id="The search chooses its own pruning, but the recipe prunes.">
        <source></source>
        <translation>搜索会自行选择剪枝，但配方中已有剪枝。</translation>
    </message>
    <message id="Remove the recipe&apos;s pruning, and let the search prune%s.">
        <source></source>
        <translation>请去掉配方中的剪枝，让搜索来剪枝%s。</translation>
    </message>
    <message id="No candidate meets the budget and beats the float model. The nearest: %1 (%2).">
        <source></source>
        <translation>没有候选既满足预算又优于浮点模型。最接近的是：%1（%2）。</translation>
    </message>
    <message id="The search needs samples to calibrate on, and at least %1 others to evaluate on; there are %2 and %3.">
        <source></source>
        <translation>搜索需要校准样本，以及至少 %1 个另外的评估样本；目前分别为 %2 个和 %3 个。</translation>
    </message>
    <message id="%1 holds no tensors.">
        <source></source>
        <translation>%1 中没有张量。</translation>
    </message>
    <message id="The graph of %1 has an operator whose arguments or shapes are not as Bitpress expects.">
        <source></source>
        <translation>%1 的计算图中有算子的参数或形状与 Bitpress 的预期不符。</translation>
    </message>
    <message id="Export the model again. If PyTorch can run this file, it is a fault in Bitpress; please report it.">
        <source></source>
        <translation>请重新导出模型。如果 PyTorch 能运行此文件，则是 Bitpress 的缺陷，请报告。</translation>
    </message>
    <message id="%1 is quantized already.">
        <source></source>
        <translation>%1 已经量化过。</translation>
    </message>
    <message id="It can be evaluated and compared. To compress, open the float model that it was made from.">
        <source></source>
        <translation>它可以评估和比较。如需压缩，请打开生成它的浮点模型。</translation>
    </message>
    <message id="%1 is one step of a model that generates, with a key-value cache.">
        <source></source>
        <translation>%1 是生成式模型的一步，带有键值缓存。</translation>
    </message>
    <message id="To compress it, open the Hugging Face model that it was exported from.">
        <source></source>
        <translation>如需压缩，请打开导出它的 Hugging Face 模型。</translation>
    </message>
    <message id="its nodes do not fit each other">
        <source></source>
        <translation>其节点互不匹配</translation>
    </message>
    <message id="These inputs are fixed at their default values, and an export does not take them: %1.">
        <source></source>
        <translation>这些输入被固定为默认值，导出的文件不接受它们：%1。</translation>
    </message>
    <message id="These operators have no form in Bitpress, so ONNX Runtime runs them, and they are written back as they are: %1.">
        <source></source>
        <translation>这些算子在 Bitpress 中没有对应形式，因此由 ONNX Runtime 运行，并按原样写回：%1。</translation>
    </message>
    <message id="The file computes in float16. Bitpress computes in float32, and keeps the types of the inputs and outputs.">
        <source></source>
        <translation>该文件以 float16 计算。Bitpress 以 float32 计算，并保留输入和输出的类型。</translation>
    </message>
    <message id="Only ONNX Runtime can run these operators of the model, so a .%1 file cannot hold them: %2.">
        <source></source>
        <translation>模型的这些算子只有 ONNX Runtime 能运行，因此 .%1 文件无法包含它们：%2。</translation>
    </message>
    <message id="The model&apos;s configuration sets %1 to %2, which a GGUF file from Bitpress cannot express.">
        <source></source>
        <translation>模型配置将 %1 设为 %2，Bitpress 写出的 GGUF 文件无法表达这一设置。</translation>
    </message>
    <message id="Export as ONNX.">
        <source></source>
        <translation>请导出为 ONNX。</translation>
    </message>
    <message id="The model has no weight that GGUF would call %1.">
        <source></source>
        <translation>模型没有与 GGUF 中的 %1 对应的权重。</translation>
    </message>
    <message id="It takes language models of the Llama, Mistral, Qwen2, Qwen3 and GPT-2 architectures. Export others as ONNX.">
        <source></source>
        <translation>支持 Llama、Mistral、Qwen2、Qwen3 和 GPT-2 架构的语言模型。其他模型请导出为 ONNX。</translation>
    </message>
    <message id="GGUF needs a Hugging Face model that generates text, with its config.json and its tokenizer.">
        <source></source>
        <translation>GGUF 需要一个生成文本的 Hugging Face 模型，并带有其 config.json 和分词器。</translation>
    </message>
    <message id="Bitpress cannot write the architecture &quot;%1&quot; as GGUF.">
        <source></source>
        <translation>Bitpress 无法将架构“%1”写为 GGUF。</translation>
    </message>
    <message id="The model was exported in training mode: %1 in %2 would drop values at random, or use each batch&apos;s own statistics.">
        <source></source>
        <translation>模型是在训练模式下导出的：%2 中的 %1 会随机丢弃数值，或使用每个批次自己的统计量。</translation>
    </message>
    <message id="Call model.eval() before torch.export.export.">
        <source></source>
        <translation>请在 torch.export.export 之前调用 model.eval()。</translation>
    </message>
    <message id="The model takes no tensor.">
        <source></source>
        <translation>模型不接受任何张量。</translation>
    </message>
    <message id="Export it with its inputs as tensors.">
        <source></source>
        <translation>请以张量作为输入导出模型。</translation>
    </message>
    <message id="%1 × %2">
        <source></source>
        <translation>%1 × %2</translation>
    </message>
    <message id="Running the float model">
        <source></source>
        <translation>正在运行浮点模型</translation>
    </message>
    <message id="Measuring a candidate">
        <source></source>
        <translation>正在测量候选</translation>
    </message>
    <message id="Timing a candidate">
        <source></source>
        <translation>正在为候选计时</translation>
    </message>
    <message id="Build your own models">
        <source></source>
        <translation>构建你自己的模型</translation>
    </message>
    <message id="Build torchvision models">
        <source></source>
        <translation>构建 torchvision 模型</translation>
    </message>
    <message id="Build timm models">
        <source></source>
        <translation>构建 timm 模型</translation>
    </message>
    <message id="Open Hugging Face text models">
        <source></source>
        <translation>打开 Hugging Face 文本模型</translation>
    </message>
    <message id="Merge PEFT adapters">
        <source></source>
        <translation>合并 PEFT 适配器</translation>
    </message>
    <message id="Open Hugging Face vision models">
        <source></source>
        <translation>打开 Hugging Face 视觉模型</translation>
    </message>
    <message id="Open VersatIL policies">
        <source></source>
        <translation>打开 VersatIL 策略</translation>
    </message>
    <message id="Read text samples">
        <source></source>
        <translation>读取文本样本</translation>
    </message>
    <message id="Read Parquet and xlsx tables">
        <source></source>
        <translation>读取 Parquet 和 xlsx 表格</translation>
    </message>
    <message id="Download from the hub">
        <source></source>
        <translation>从 Hub 下载</translation>
    </message>
    <message id="Time .pt2 files under torch.compile">
        <source></source>
        <translation>在 torch.compile 下为 .pt2 文件计时</translation>
    </message>
    <message id="%1 fails on import (%2)">
        <source></source>
        <translation>%1 导入失败（%2）</translation>
    </message>
    <message id="needs %1, in an environment of its own">
        <source></source>
        <translation>需要 %1，且须安装在独立环境中</translation>
    </message>
    <message id="needs %1">
        <source></source>
        <translation>需要 %1</translation>
    </message>
    <message id="needs a Python whose torch has its C++ headers">
        <source></source>
        <translation>需要一个其 torch 带有 C++ 头文件的 Python</translation>
    </message>
    <message id="needs a C++ compiler, such as g++">
        <source></source>
        <translation>需要 C++ 编译器，例如 g++</translation>
    </message>
    <message id="Write and run %1 files">
        <source></source>
        <translation>写入并运行 %1 文件</translation>
    </message>
    <message id="the device has failed">
        <source></source>
        <translation>设备出现故障</translation>
    </message>
    <message id="Importing packages">
        <source></source>
        <translation>正在导入软件包</translation>
    </message>
    <message id="%1 (%2) can run: %3.">
        <source></source>
        <translation>%1（%2）可以运行：%3。</translation>
    </message>
    <message id="Timing on %1">
        <source></source>
        <translation>正在 %1 上计时</translation>
    </message>
    <message id="Downloading">
        <source></source>
        <translation>正在下载</translation>
    </message>
    <message id="Building the model in Python">
        <source></source>
        <translation>正在 Python 中构建模型</translation>
    </message>
    <message id="Capturing the model&apos;s graph">
        <source></source>
        <translation>正在捕获模型的计算图</translation>
    </message>
    <message id="Comparing the graph with the Python model">
        <source></source>
        <translation>正在比较计算图与 Python 模型</translation>
    </message>
    <message id="Saving the capture">
        <source></source>
        <translation>正在保存捕获结果</translation>
    </message>
    <message id="Lowering with ExecuTorch">
        <source></source>
        <translation>正在用 ExecuTorch 转换</translation>
    </message>
    <message id="Creating an environment">
        <source></source>
        <translation>正在创建环境</translation>
    </message>
    <message id="Downloading and installing, which takes some minutes">
        <source></source>
        <translation>正在下载并安装，需要几分钟</translation>
    </message>
    <message id="Comparing with families of architectures">
        <source></source>
        <translation>正在比对架构系列</translation>
    </message>
    <message id="Comparing with architectures">
        <source></source>
        <translation>正在比对架构</translation>
    </message>
    <message id="Cannot start %1: %2.">
        <source></source>
        <translation>无法启动 %1：%2。</translation>
    </message>
    <message id="%1 ended without an answer.">
        <source></source>
        <translation>%1 已退出，未返回结果。</translation>
    </message>
    <message id="Another Bitpress is installing a runtime.">
        <source></source>
        <translation>另一个 Bitpress 正在安装运行时。</translation>
    </message>
    <message id="Wait for it to finish.">
        <source></source>
        <translation>请等待其完成。</translation>
    </message>
    <message id="%1 is installed already.">
        <source></source>
        <translation>%1 已安装。</translation>
    </message>
    <message id="A %1 file needs %2, which is not installed.">
        <source></source>
        <translation>%1 文件需要 %2，但尚未安装。</translation>
    </message>
    <message id="Run &quot;bitpress-cli install-%1&quot;, which takes %2 GB, or install it where you choose the Python%s.">
        <source></source>
        <translation>请运行“bitpress-cli install-%1”（占用 %2 GB），或在选择 Python 的位置安装%s。</translation>
    </message>
    <message id="Choose the architecture that the weights were trained in.">
        <source></source>
        <translation>请选择训练这些权重时所用的架构。</translation>
    </message>
    <message id="Use the config.yaml that it was trained with. Checkpoints from quantization-aware training are unsupported.">
        <source></source>
        <translation>请使用训练时的 config.yaml。不支持量化感知训练的检查点。</translation>
    </message>
    <message id="Write a function that returns the model and its example inputs, and open it as file.py:function.">
        <source></source>
        <translation>请编写一个返回模型及其示例输入的函数，并以 file.py:function 的形式打开。</translation>
    </message>
    <message id="The model cannot be fetched from the hub: %1">
        <source></source>
        <translation>无法从 Hub 获取模型：%1</translation>
    </message>
    <message id="Check the name and the network, or open a downloaded folder.">
        <source></source>
        <translation>请检查名称和网络，或打开已下载的文件夹。</translation>
    </message>
    <message id="The model cannot be loaded: %1">
        <source></source>
        <translation>无法加载模型：%1</translation>
    </message>
    <message id="Check that its files are complete, or export it yourself with torch.export and open the .pt2 file.">
        <source></source>
        <translation>请确认其文件完整，或自行用 torch.export 导出后打开 .pt2 文件。</translation>
    </message>
    <message id="%1 takes neither text, images nor sound alone, or it is an encoder-decoder without a head that Bitpress knows.">
        <source></source>
        <translation>%1 的输入不是单独的文本、图像或声音，或者它是没有 Bitpress 已知任务头的编码器-解码器模型。</translation>
    </message>
    <message id="The model&apos;s key-value cache cannot be captured: %1">
        <source></source>
        <translation>无法捕获模型的键值缓存：%1</translation>
    </message>
    <message id="The traceback shows where. Try another release of transformers, or export the encoder and the decoder yourself.">
        <source></source>
        <translation>回溯信息显示了出错位置。请尝试其他版本的 transformers，或自行导出编码器和解码器。</translation>
    </message>
    <message id="The model&apos;s chat template refuses chat number %1">
        <source></source>
        <translation>模型的对话模板拒绝了此编号的对话：%1</translation>
    </message>
    <message id="Give the roles that the model knows, in the order that it expects.">
        <source></source>
        <translation>请按模型期望的顺序提供它已知的角色。</translation>
    </message>
    <message id="Neither torchvision nor timm has the architecture %1.">
        <source></source>
        <translation>torchvision 和 timm 中都没有架构 %1。</translation>
    </message>
    <message id="Give one of their names, or your own file.py:function.">
        <source></source>
        <translation>请提供其中的架构名称，或你自己的 file.py:function。</translation>
    </message>
    <message id="The checkpoint has no weights for %1.">
        <source></source>
        <translation>检查点中没有 %1 的权重。</translation>
    </message>
    <message id="These weights have another shape than the model&apos;s: %1.">
        <source></source>
        <translation>以下权重的形状与模型不符：%1。</translation>
    </message>
    <message id="The model has no place for these weights: %1.">
        <source></source>
        <translation>以下权重在模型中没有对应位置：%1。</translation>
    </message>
    <message id="Choose the architecture that they were trained in, or agree to leave them out%s.">
        <source></source>
        <translation>请选择训练时所用的架构，或同意忽略它们%s。</translation>
    </message>
    <message id="The checkpoint holds this model several times, under: %1.">
        <source></source>
        <translation>检查点中有该模型的多份权重，分别位于：%1。</translation>
    </message>
    <message id="Choose one of them as the weights%s.">
        <source></source>
        <translation>请选择其中一份作为权重%s。</translation>
    </message>
    <message id="The factory cannot be used: %1">
        <source></source>
        <translation>无法使用工厂函数：%1</translation>
    </message>
    <message id="The factory failed: %1">
        <source></source>
        <translation>工厂函数执行失败：%1</translation>
    </message>
    <message id="The traceback shows where.">
        <source></source>
        <translation>出错位置见 traceback。</translation>
    </message>
    <message id="The model fails on its example inputs: %1">
        <source></source>
        <translation>模型在其示例输入上运行失败：%1</translation>
    </message>
    <message id="The policy cannot be exported: its decoder %1 generates action tokens one by one, which its compressed runtime cannot turn into actions.">
        <source></source>
        <translation>无法导出该策略：其解码器 %1 逐个生成动作 token，而其压缩运行时无法将它们转换为动作。</translation>
    </message>
    <message id="Compress a policy with continuous actions.">
        <source></source>
        <translation>请压缩输出连续动作的策略。</translation>
    </message>
    <message id="The policy has no place for these weights: %1.">
        <source></source>
        <translation>以下权重在策略中没有对应位置：%1。</translation>
    </message>
    <message id="The training data cannot be read, and was left as it is: %1">
        <source></source>
        <translation>无法读取训练数据，数据未作改动：%1</translation>
    </message>
    <message id="Give the Zarr store that this policy was trained on.">
        <source></source>
        <translation>请提供训练该策略所用的 Zarr 存储。</translation>
    </message>
    <message id="ExecuTorch cannot lower the model: %1">
        <source></source>
        <translation>ExecuTorch 无法转换该模型：%1</translation>
    </message>
    <message id="The traceback shows where. Leave that module in float, or export as .pt2.">
        <source></source>
        <translation>出错位置见 traceback。请将该模块保留为浮点，或导出为 .pt2。</translation>
    </message>
    <message id="ExecuTorch cannot load the file: %1">
        <source></source>
        <translation>ExecuTorch 无法加载该文件：%1</translation>
    </message>
    <message id="Check that it is whole, and not from a newer ExecuTorch.">
        <source></source>
        <translation>请确认文件完整，且不是由更新版本的 ExecuTorch 生成的。</translation>
    </message>
    <message id="OpenVINO cannot take the model: %1">
        <source></source>
        <translation>OpenVINO 无法处理该模型：%1</translation>
    </message>
    <message id="If the file is from elsewhere, check that it is whole. Else export as ONNX.">
        <source></source>
        <translation>如果文件来自别处，请检查它是否完整；否则请导出为 ONNX。</translation>
    </message>
    <message id="llama.cpp&apos;s library is missing or too old: %1">
        <source></source>
        <translation>llama.cpp 的库缺失或过旧：%1</translation>
    </message>
    <message id="Put llama-cli on the PATH, from a build of 2026 or later with shared libraries.">
        <source></source>
        <translation>请将 llama-cli 加入 PATH，并使用 2026 年或之后带共享库的构建。</translation>
    </message>
    <message id="llama.cpp cannot run the file: %1">
        <source></source>
        <translation>llama.cpp 无法运行该文件：%1</translation>
    </message>
    <message id="Check that it is a whole language model, and not from a newer llama.cpp.">
        <source></source>
        <translation>请检查它是否为完整的语言模型，且不是来自更新版本的 llama.cpp。</translation>
    </message>
    <message id="A text is longer than the %1 tokens that the file takes.">
        <source></source>
        <translation>有文本超过了该文件可接受的 %1 个词元。</translation>
    </message>
    <message id="Shorten the text.">
        <source></source>
        <translation>请缩短文本。</translation>
    </message>
    <message id="Its runtime cannot load the file: %1">
        <source></source>
        <translation>其运行时无法加载该文件：%1</translation>
    </message>
    <message id="Update the runtime there. The bundle&apos;s report says which release the file needs.">
        <source></source>
        <translation>请更新设备上的运行时。模型包的报告写明了所需的版本。</translation>
    </message>
    <message id="The execution provider %1 does not start.">
        <source></source>
        <translation>执行提供程序 %1 无法启动。</translation>
    </message>
    <message id="Install the drivers and libraries that it needs, or name another.">
        <source></source>
        <translation>请安装它所需的驱动和库，或指定另一个。</translation>
    </message>
    <message id="The installation failed: %1">
        <source></source>
        <translation>安装失败：%1</translation>
    </message>
    <message id="Check the network, its proxy settings and the free space, and try again.">
        <source></source>
        <translation>请检查网络、代理设置和可用空间，然后重试。</translation>
    </message>
    <message id="The captured graph of %1 does not compute what the Python model does.">
        <source></source>
        <translation>捕获的 %1 计算图与 Python 模型的计算结果不同。</translation>
    </message>
    <message id="The usual cause is code that keeps something from one call to the next, or draws from NumPy or Python&apos;s random module.">
        <source></source>
        <translation>常见原因是代码在多次调用之间保留了状态，或从 NumPy 或 Python 的 random 模块取随机数。</translation>
    </message>
    <message id="The model has the setting %1, which Bitpress cannot apply.">
        <source></source>
        <translation>模型带有设置 %1，Bitpress 无法应用它。</translation>
    </message>
    <message id="An adapter of the kind %1 cannot be merged into its base&apos;s weights.">
        <source></source>
        <translation>%1 类型的适配器无法合并到基础模型的权重中。</translation>
    </message>
    <message id="The factory&apos;s &quot;free_axes&quot; cannot be used: %1">
        <source></source>
        <translation>无法使用工厂函数的“free_axes”：%1</translation>
    </message>
    <message id="Give it as {&quot;input&quot;: {axis: &quot;name&quot;}}, for axes that the model does not fix.">
        <source></source>
        <translation>请按 {&quot;输入&quot;: {轴: &quot;名称&quot;}} 的形式给出，且只用于模型未固定的轴。</translation>
    </message>
    <message id="The table cannot be read: %1">
        <source></source>
        <translation>无法读取表格：%1</translation>
    </message>
    <message id="Check that the file is whole, or save it as CSV.">
        <source></source>
        <translation>请检查文件是否完整，或将其保存为 CSV。</translation>
    </message>
    <message id="%1 has more than 20 million cells.">
        <source></source>
        <translation>%1 的单元格超过 2000 万个。</translation>
    </message>
    <message id="Save some thousands of its rows.">
        <source></source>
        <translation>请只保存其中的几千行。</translation>
    </message>
    <message id="Your metric failed: %1">
        <source></source>
        <translation>您的指标运行失败：%1</translation>
    </message>
    <message id="Your metric cannot be used: %1">
        <source></source>
        <translation>无法使用您的指标：%1</translation>
    </message>
    <message id="It takes the outputs and the labels, and returns finite numbers by name, such as {&quot;recall&quot;: 0.9, &quot;higher_is_better&quot;: True}.">
        <source></source>
        <translation>它接收输出和标签，并返回带名称的有限数值，例如 {&quot;recall&quot;: 0.9, &quot;higher_is_better&quot;: True}。</translation>
    </message>
    <message id="torch.export cannot capture the model: %1">
        <source></source>
        <translation>torch.export 无法捕获该模型：%1</translation>
    </message>
    <message id="The traceback shows where. The usual cause is a branch or a size that depends on a tensor&apos;s values.">
        <source></source>
        <translation>出错位置见 traceback。常见原因是某个分支或尺寸取决于张量的值。</translation>
    </message>
    <message id="Choose a Python, 3.10 or newer, that has torch%s.">
        <source></source>
        <translation>请选择装有 torch 的 Python 3.10 或更高版本%s。</translation>
    </message>
    <message id="%1 lacks the package %2.">
        <source></source>
        <translation>%1 缺少软件包 %2。</translation>
    </message>
    <message id="Install it there, or choose a Python that has it%s.">
        <source></source>
        <translation>请在该环境中安装，或选择装有它的 Python%s。</translation>
    </message>
    <message id="Python failed: %1">
        <source></source>
        <translation>Python 出错：%1</translation>
    </message>
    <message id="The prefix &quot;%1&quot; was taken off the weights&apos; names.">
        <source></source>
        <translation>已去掉权重名称的前缀“%1”。</translation>
    </message>
    <message id="The model does not use these stored weights: %1.">
        <source></source>
        <translation>模型未使用以下已存储的权重：%1。</translation>
    </message>
    <message id="The weights are stored as %1, and are widened to float32. Sizes and speeds are compared with the float32 model&apos;s.">
        <source></source>
        <translation>权重以 %1 存储，已扩展为 float32。大小和速度均与 float32 模型比较。</translation>
    </message>
    <message id="Beyond a length of %1 the Python model takes another path than its graph, so the file refuses longer inputs.">
        <source></source>
        <translation>长度超过 %1 时，Python 模型的执行路径与其计算图不同，因此文件会拒绝更长的输入。</translation>
    </message>
    <message id="Below a size of %1 the Python model takes another path than its graph, so the file refuses smaller inputs.">
        <source></source>
        <translation>尺寸小于 %1 时，Python 模型的执行路径与其计算图不同，因此文件会拒绝更小的输入。</translation>
    </message>
    <message id="The model&apos;s key-value cache cannot be captured, so its file scores whole texts, and cannot generate. %1">
        <source></source>
        <translation>无法捕获模型的键值缓存，因此其文件只能为整段文本打分，不能生成。%1</translation>
    </message>
    <message id="These axes may have any length: %1.">
        <source></source>
        <translation>以下各轴可为任意长度：%1。</translation>
    </message>
    <message id="The model&apos;s setting %1 is built into the bundle&apos;s tokenizer, so give that the bare texts.">
        <source></source>
        <translation>模型的设置 %1 已内置于模型包的分词器中，因此直接给它原始文本即可。</translation>
    </message>
    <message id="The architecture is %1, and images are prepared as for its published weights. If your training prepared them otherwise, change the preprocessing.">
        <source></source>
        <translation>架构为 %1，图像按其公开权重的方式预处理。如果你训练时的方式不同，请更改预处理。</translation>
    </message>
    <message id="%1, percent">
        <source></source>
        <translation>%1（%）</translation>
    </message>
    <message id="Accuracy against size">
        <source></source>
        <translation>准确率与大小</translation>
    </message>
    <message id="size, MB">
        <source></source>
        <translation>大小（MB）</translation>
    </message>
    <message id="Accuracy against latency">
        <source></source>
        <translation>准确率与延迟</translation>
    </message>
    <message id="median latency, ms">
        <source></source>
        <translation>延迟中位数（ms）</translation>
    </message>
    <message id="Predicted against true values">
        <source></source>
        <translation>预测值与真实值</translation>
    </message>
    <message id="Predictions against the reference&apos;s">
        <source></source>
        <translation>预测值与参照的预测值</translation>
    </message>
    <message id="true value">
        <source></source>
        <translation>真实值</translation>
    </message>
    <message id="the reference&apos;s prediction">
        <source></source>
        <translation>参照的预测值</translation>
    </message>
    <message id="prediction">
        <source></source>
        <translation>预测值</translation>
    </message>
    <message id="physical units">
        <source></source>
        <translation>物理单位</translation>
    </message>
    <message id="step in the chunk">
        <source></source>
        <translation>动作块内的步</translation>
    </message>
    <message id="demonstrated">
        <source></source>
        <translation>示教</translation>
    </message>
    <message id="not measured">
        <source></source>
        <translation>未测量</translation>
    </message>
    <message id="%1 (%2 to %3)">
        <source></source>
        <translation>%1（%2 至 %3）</translation>
    </message>
    <message id="%1 (%2×)">
        <source></source>
        <translation>%1（%2×）</translation>
    </message>
    <message id="identical">
        <source></source>
        <translation>完全相同</translation>
    </message>
    <message id="Of the model&apos;s file, and over the reference&apos;s">
        <source></source>
        <translation>模型文件的大小，及其与基准之比</translation>
    </message>
    <message id="%1 ms">
        <source></source>
        <translation>%1 ms</translation>
    </message>
    <message id="Median">
        <source></source>
        <translation>中位数</translation>
    </message>
    <message id="Of the time for one call; the models take turns">
        <source></source>
        <translation>单次调用耗时的中位数；各模型轮流运行</translation>
    </message>
    <message id="95th pct.">
        <source></source>
        <translation>P95</translation>
    </message>
    <message id="The time that 95 of 100 calls keep to">
        <source></source>
        <translation>100 次调用中有 95 次不超过的耗时</translation>
    </message>
    <message id="Float there">
        <source></source>
        <translation>同运行时浮点</translation>
    </message>
    <message id="The median time from the prompt to the first token">
        <source></source>
        <translation>从提示词到首个 token 的时间中位数</translation>
    </message>
    <message id="it has no cache">
        <source></source>
        <translation>它没有缓存</translation>
    </message>
    <message id="Tokens/s">
        <source></source>
        <translation>token/秒</translation>
    </message>
    <message id="The median rate of the further tokens; the models take turns">
        <source></source>
        <translation>后续 token 的速率中位数；各模型轮流运行</translation>
    </message>
    <message id="The reference&apos;s rate on this model&apos;s runtime">
        <source></source>
        <translation>基准在该模型运行时上的速率</translation>
    </message>
    <message id="The reference&apos;s median time on this model&apos;s runtime">
        <source></source>
        <translation>参照模型在此模型运行时上的耗时中位数</translation>
    </message>
    <message id="The reference&apos;s time on the same runtime over its own, with the paired 95% interval">
        <source></source>
        <translation>参照模型在同一运行时上的耗时与其自身耗时之比，附配对的 95% 区间</translation>
    </message>
    <message id="%1, across runtimes">
        <source></source>
        <translation>%1，跨运行时</translation>
    </message>
    <message id="Peak memory">
        <source></source>
        <translation>峰值内存</translation>
    </message>
    <message id="What loading and running it adds to a fresh process">
        <source></source>
        <translation>在新进程中加载并运行它所增加的内存</translation>
    </message>
    <message id="Change, points">
        <source></source>
        <translation>变化（百分点）</translation>
    </message>
    <message id="Change, percent">
        <source></source>
        <translation>变化（%）</translation>
    </message>
    <message id="From the reference, with the paired 95% interval">
        <source></source>
        <translation>相对于基准，附配对 95% 区间</translation>
    </message>
    <message id="Against the reference">
        <source></source>
        <translation>相对于参照</translation>
    </message>
    <message id="The reference&apos;s outputs over the difference from them; more is better">
        <source></source>
        <translation>基准输出与两者差值之比；越大越好</translation>
    </message>
    <message id="%1 ms, %2%">
        <source></source>
        <translation>%1 ms，%2%</translation>
    </message>
    <message id="Model">
        <source></source>
        <translation>模型</translation>
    </message>
    <message id="The first is the reference">
        <source></source>
        <translation>第一个为基准</translation>
    </message>
    <message id="Runtime">
        <source></source>
        <translation>运行时</translation>
    </message>
    <message id="%1, simulated">
        <source></source>
        <translation>%1，模拟</translation>
    </message>
    <message id="Overview">
        <source></source>
        <translation>概览</translation>
    </message>
    <message id="Against %1, on %2 samples of %3." numerus="yes">
        <source></source>
        <translation>
            <numerusform>以 %1 为基准，基于 %3 中的 %2 个样本。</numerusform>
        </translation>
    </message>
    <message id="%1 Timed over %2 calls at batch %3, on %4 threads." numerus="yes">
        <source></source>
        <translation>
            <numerusform>%1计时基于 %2 次调用，批大小 %3，%4 个线程。</numerusform>
        </translation>
    </message>
    <message id="%1 The device was %2.">
        <source></source>
        <translation>%1 所用设备为 %2。</translation>
    </message>
    <message id="Where the time goes">
        <source></source>
        <translation>耗时分布</translation>
    </message>
    <message id="From the runtime&apos;s profiler, which adds some time of its own.">
        <source></source>
        <translation>数据来自运行时的性能分析器，它本身也会增加一些耗时。</translation>
    </message>
    <message id="Work">
        <source></source>
        <translation>运算类型</translation>
    </message>
    <message id="Time by layer">
        <source></source>
        <translation>各层耗时</translation>
    </message>
    <message id="The slowest in the last model comes first.">
        <source></source>
        <translation>按最后一个模型中的耗时降序排列。</translation>
    </message>
    <message id="Module">
        <source></source>
        <translation>模块</translation>
    </message>
    <message id="(added by the runtime)">
        <source></source>
        <translation>（由运行时添加）</translation>
    </message>
    <message id="in float: %1">
        <source></source>
        <translation>浮点：%1</translation>
    </message>
    <message id="%1 has no profile and no peak memory, because %2.">
        <source></source>
        <translation>%1 没有性能分析和峰值内存数据，因为%2。</translation>
    </message>
    <message id="Label: %1">
        <source></source>
        <translation>标签：%1</translation>
    </message>
    <message id="Answer">
        <source></source>
        <translation>答案</translation>
    </message>
    <message id="the reference">
        <source></source>
        <translation>基准</translation>
    </message>
    <message id="absent">
        <source></source>
        <translation>不存在</translation>
    </message>
    <message id="%1%">
        <source></source>
        <translation>%1%</translation>
    </message>
    <message id="Scheme">
        <source></source>
        <translation>方案</translation>
    </message>
    <message id="Of the weights that the file stores for it">
        <source></source>
        <translation>文件中为其存储的权重的大小</translation>
    </message>
    <message id="At its output, with what earlier layers added; simulated when a bundle is exported with evaluation samples">
        <source></source>
        <translation>其输出处的误差，含前面各层的累积；在带评估样本导出模型包时模拟得出</translation>
    </message>
    <message id="Layers that differ between %1 and %2">
        <source></source>
        <translation>%1 与 %2 之间有差异的层</translation>
    </message>
    <message id="Recipes">
        <source></source>
        <translation>配方</translation>
    </message>
    <message id="Setting">
        <source></source>
        <translation>设置项</translation>
    </message>
    <message id="Two or more bundles are needed to compare recipes.">
        <source></source>
        <translation>比较配方至少需要两个模型包。</translation>
    </message>
    <message id="The recipes are the same.">
        <source></source>
        <translation>配方相同。</translation>
    </message>
    <message id="Only the settings that differ.">
        <source></source>
        <translation>仅列出不同的设置。</translation>
    </message>
    <message id="These are the first %1 of %2 rows; the JSON report has them all.">
        <source></source>
        <translation>仅显示 %2 行中的前 %1 行；完整内容见 JSON 报告。</translation>
    </message>
    <message id="These are the first %1 of %2 dimensions.">
        <source></source>
        <translation>仅显示 %2 个维度中的前 %1 个。</translation>
    </message>
    <message id="%1 is not timed: %2.">
        <source></source>
        <translation>%1 未计时：%2。</translation>
    </message>
    <message id="Comparison with %1">
        <source></source>
        <translation>与 %1 的比较</translation>
    </message>
    <message id="The samples with the worst disagreement">
        <source></source>
        <translation>分歧最大的样本</translation>
    </message>
    <message id="Measured by Bitpress %1.">
        <source></source>
        <translation>由 Bitpress %1 测量。</translation>
    </message>
    <message id="The PDF could not be printed">
        <source></source>
        <translation>无法生成 PDF</translation>
    </message>
    <message id="The name %1 does not say what kind of report to write.">
        <source></source>
        <translation>无法从名称 %1 判断要写入哪种报告。</translation>
    </message>
    <message id="End it in .html, .pdf, .csv or .json.">
        <source></source>
        <translation>请以 .html、.pdf、.csv 或 .json 结尾。</translation>
    </message>
    <message id="The report&apos;s folder %1 does not exist.">
        <source></source>
        <translation>报告所在的文件夹 %1 不存在。</translation>
    </message>
    <message id="Create it, or choose another place.">
        <source></source>
        <translation>请创建该文件夹，或选择其他位置。</translation>
    </message>
    <message id="Choose another name, or replace the file%s.">
        <source></source>
        <translation>请换一个名称，或替换该文件%s。</translation>
    </message>
    <message id="Writing %1">
        <source></source>
        <translation>正在写入 %1</translation>
    </message>
    <message id="Run">
        <source></source>
        <translation>运行</translation>
    </message>
    <message id="State">
        <source></source>
        <translation>状态</translation>
    </message>
    <message id="Format">
        <source></source>
        <translation>格式</translation>
    </message>
    <message id="Over the float model&apos;s, on the same runtime">
        <source></source>
        <translation>同一运行时上与浮点模型之比</translation>
    </message>
    <message id="No gradient leads from the model&apos;s outputs to its layers.">
        <source></source>
        <translation>梯度无法从模型输出传到各层。</translation>
    </message>
    <message id="Export it so that it returns scores, and not only their winner.">
        <source></source>
        <translation>导出时请让模型返回分数，而不只是得分最高的一项。</translation>
    </message>
    <message id="Gradients cannot flow through this model: %1">
        <source></source>
        <translation>梯度无法在该模型中传播：%1</translation>
    </message>
    <message id="Use the error by layer that a calibration in the window shows.">
        <source></source>
        <translation>请改用在图形界面中校准时显示的各层误差。</translation>
    </message>
    <message id="The input &quot;%1&quot; takes texts, a sequence or a map, not a tensor of numbers.">
        <source></source>
        <translation>输入“%1”接受的是文本、序列或映射，而不是数值张量。</translation>
    </message>
    <message id="Export the model without the steps that turn that input into numbers.">
        <source></source>
        <translation>请在导出模型时去掉把该输入转换为数值的步骤。</translation>
    </message>
    <message id="The ONNX model&apos;s metadata &quot;%1&quot; is damaged.">
        <source></source>
        <translation>ONNX 模型的元数据“%1”已损坏。</translation>
    </message>
    <message id="ONNX Runtime cannot load %1: %2">
        <source></source>
        <translation>ONNX Runtime 无法加载 %1：%2</translation>
    </message>
    <message id="Export the model again, as .pt2 if this happens again.">
        <source></source>
        <translation>请重新导出模型；如果问题重现，请导出为 .pt2。</translation>
    </message>
    <message id="Export the model again, with standard operators and an opset that ONNX Runtime %1 knows.">
        <source></source>
        <translation>请使用标准算子和 ONNX Runtime %1 支持的 opset 重新导出模型。</translation>
    </message>
    <message id="ONNX Runtime failed: %1">
        <source></source>
        <translation>ONNX Runtime 出错：%1</translation>
    </message>
    <message id="Check that the samples have the shapes and values that the model was exported for.">
        <source></source>
        <translation>请确认样本的形状和取值符合模型导出时的要求。</translation>
    </message>
    <message id="The peak memory could not be measured">
        <source></source>
        <translation>无法测量峰值内存</translation>
    </message>
    <message id="%1 uses the operator %2, which Bitpress cannot run (%3).">
        <source></source>
        <translation>%1 使用了 Bitpress 无法运行的算子 %2（%3）。</translation>
    </message>
    <message id="Export the model with standard PyTorch operators only, in torch %1 or older.">
        <source></source>
        <translation>请在 torch %1 或更早版本中导出模型，且只使用标准 PyTorch 算子。</translation>
    </message>
    <message id="%1 failed in %2: %3">
        <source></source>
        <translation>%1 在 %2 中出错：%3</translation>
    </message>
    <message id="%1 Your answer holds for every model in the list.">
        <source></source>
        <translation>%1你的选择适用于列表中的所有模型。</translation>
    </message>
    <message id="%1 models answer otherwise" numerus="yes">
        <source></source>
        <translation>
            <numerusform>%1 个模型的答案不同</numerusform>
        </translation>
    </message>
    <message id="SQNR down to %1 dB">
        <source></source>
        <translation>SQNR 低至 %1 dB</translation>
    </message>
    <message id="(root)">
        <source></source>
        <translation>（根）</translation>
    </message>
    <message id="The exported file; %1 samples, physical units" numerus="yes">
        <source></source>
        <translation>
            <numerusform>导出的文件；%1 个样本，物理单位</numerusform>
        </translation>
    </message>
    <message id="Simulated; %1 samples, physical units" numerus="yes">
        <source></source>
        <translation>
            <numerusform>模拟；%1 个样本，物理单位</numerusform>
        </translation>
    </message>
    <message id="Searched">
        <source></source>
        <translation>搜索结果</translation>
    </message>
    <message id="%1, on %2 samples">
        <source></source>
        <translation>%1，基于 %2 个样本</translation>
    </message>
    <message id="Confirmed">
        <source></source>
        <translation>确认结果</translation>
    </message>
    <message id="not yet; Export measures the file itself">
        <source></source>
        <translation>尚未确认；导出时会测量文件本身</translation>
    </message>
    <message id="%1 in %2 tensors" numerus="yes">
        <source></source>
        <translation>
            <numerusform>%1，共 %2 个张量</numerusform>
        </translation>
    </message>
    <message id="Kind">
        <source></source>
        <translation>类型</translation>
    </message>
    <message id="Training">
        <source></source>
        <translation>训练</translation>
    </message>
    <message id="Averaged weights">
        <source></source>
        <translation>平均权重</translation>
    </message>
    <message id="Weights">
        <source></source>
        <translation>权重</translation>
    </message>
    <message id="%1 parameters under %2">
        <source></source>
        <translation>%2 下有 %1 个参数</translation>
    </message>
    <message id="on %1 samples, simulated, without the slow repairs" numerus="yes">
        <source></source>
        <translation>
            <numerusform>基于 %1 个样本，模拟，不含慢速修复</numerusform>
        </translation>
    </message>
    <message id="on %1 samples, simulated" numerus="yes">
        <source></source>
        <translation>
            <numerusform>基于 %1 个样本，模拟</numerusform>
        </translation>
    </message>
    <message id="Calibration">
        <source></source>
        <translation>校准</translation>
    </message>
    <message id="Calibrated on %1 samples, measured on %2" numerus="yes">
        <source></source>
        <translation>
            <numerusform>用 %1 个样本校准，用 %2 个样本测量</numerusform>
        </translation>
    </message>
    <message id="With what earlier layers added; on %1 samples" numerus="yes">
        <source></source>
        <translation>
            <numerusform>含前面各层的累积；基于 %1 个样本</numerusform>
        </translation>
    </message>
    <message id="Each compressed alone; on %1 samples" numerus="yes">
        <source></source>
        <translation>
            <numerusform>各层单独压缩；基于 %1 个样本</numerusform>
        </translation>
    </message>
    <message id="%1 is open in another Bitpress.">
        <source></source>
        <translation>%1 已在另一个 Bitpress 中打开。</translation>
    </message>
    <message id="Close it there, or work on a copy.">
        <source></source>
        <translation>请在那里将其关闭，或使用副本。</translation>
    </message>
    <message id="A copy with the latest changes is among the recent files, as unsaved work.">
        <source></source>
        <translation>包含最新更改的副本已作为未保存的工作列在最近的文件中。</translation>
    </message>
    <message id="The latest changes are not saved anywhere.">
        <source></source>
        <translation>最新的更改尚未保存到任何位置。</translation>
    </message>
    <message id="The project builds or scores its model by running %1, with your rights.">
        <source></source>
        <translation>该项目会以您的权限运行 %1 来构建或评估其模型。</translation>
    </message>
    <message id="%1 has weights of its own, so it shares its settings with all below it.">
        <source></source>
        <translation>%1 自身有权重，因此与其下所有模块共用设置。</translation>
    </message>
    <message id="Allow more, or click a point to take its recipe.">
        <source></source>
        <translation>请放宽预算，或点击一个点以采用其配方。</translation>
    </message>
    <message id="Measuring the new settings">
        <source></source>
        <translation>正在测量新设置</translation>
    </message>
    <message id="it is nested more than %1 levels deep">
        <source></source>
        <translation>嵌套超过 %1 层</translation>
    </message>
    <message id="its description takes more than %1">
        <source></source>
        <translation>其描述超过 %1</translation>
    </message>
    <message id="it holds more than %1 values">
        <source></source>
        <translation>包含的值超过 %1 个</translation>
    </message>
    <message id="it has a name of more than %1 characters">
        <source></source>
        <translation>有名称超过 %1 个字符</translation>
    </message>
    <message id="its graph has more than %1 nodes">
        <source></source>
        <translation>其计算图的节点超过 %1 个</translation>
    </message>
    <message id="it holds more than %1 tensors or entries">
        <source></source>
        <translation>包含的张量或条目超过 %1 个</translation>
    </message>
    <message id="it has a tensor of more than %1 axes">
        <source></source>
        <translation>有张量的轴超过 %1 个</translation>
    </message>
    <message id="its records have more than %1 different keys">
        <source></source>
        <translation>其记录中不同的键超过 %1 个</translation>
    </message>
    <message id="it has, or would be resized to, more than %1 pixels">
        <source></source>
        <translation>其像素数（或缩放后的像素数）超过 %1</translation>
    </message>
    <message id="%1 is beyond Bitpress&apos;s limits: %2.">
        <source></source>
        <translation>%1 超出了 Bitpress 的限制：%2。</translation>
    </message>
    <message id="Check that it is the right file, and where it comes from.">
        <source></source>
        <translation>请检查文件是否正确及其来源。</translation>
    </message>
    <message id="%1 of it unpack to %2, more than %3 times as much">
        <source></source>
        <translation>其中 %1 展开后为 %2，超过 %3 倍</translation>
    </message>
    <message id="%1 was cut short, or its disk failed, while it was being read.">
        <source></source>
        <translation>%1 在读取过程中被截断，或其所在磁盘发生故障。</translation>
    </message>
    <message id="There is not enough memory: %1 more is needed, and %2 is free.">
        <source></source>
        <translation>内存不足：还需要 %1，可用 %2。</translation>
    </message>
    <message id="%1 is a folder, a pipe or a device, not a file.">
        <source></source>
        <translation>%1 是文件夹、管道或设备，而不是文件。</translation>
    </message>
    <message id="%1 was ended by signal %2 (%3).">
        <source></source>
        <translation>%1 被信号 %2 终止（%3）。</translation>
    </message>
    <message id="%1 hangs: it has neither answered nor computed for %2 s.">
        <source></source>
        <translation>%1 已卡住：%2 秒内既未响应也未计算。</translation>
    </message>
    <message id="Try again. If it rightly waits so long, set BITPRESS_PATIENCE to more seconds.">
        <source></source>
        <translation>请重试。如果确实需要等待这么久，请将 BITPRESS_PATIENCE 设为更多的秒数。</translation>
    </message>
    <message id="%1 leads to %2, outside its folder.">
        <source></source>
        <translation>%1 指向其文件夹之外的 %2。</translation>
    </message>
    <message id="If you know that file and mean to use it, copy it into the folder.">
        <source></source>
        <translation>如果您了解该文件并确实要使用它，请将其复制到文件夹中。</translation>
    </message>
    <message id="%1 names &quot;%2&quot;, outside its folder.">
        <source></source>
        <translation>%1 引用了其文件夹之外的“%2”。</translation>
    </message>
    <message id="Batches of %1 would take about %2 of memory, which is not free, so the samples are fed %3 at a time.">
        <source></source>
        <translation>批大小为 %1 时约需 %2 内存，可用内存不足，因此每次输入 %3 个样本。</translation>
    </message>
    <message id="The work may take about %1 of memory, which is more than is free. If it fails, close other programs or use a larger machine.">
        <source></source>
        <translation>此任务可能需要约 %1 内存，超过了可用内存。如果失败，请关闭其他程序或改用内存更大的机器。</translation>
    </message>
    <message id="with %1 it caused %2% of the error">
        <source></source>
        <translation>使用 %1 时，它造成了 %2% 的误差</translation>
    </message>
    <message id="the model was over its budget with %1">
        <source></source>
        <translation>使用 %1 时模型超出预算</translation>
    </message>
    <message id="its inputs seem to be unscaled, and there are no samples to check it on">
        <source></source>
        <translation>其输入似乎未经缩放，且没有样本可供检验</translation>
    </message>
    <message id="there are no samples to calibrate on">
        <source></source>
        <translation>没有可用于校准的样本</translation>
    </message>
    <message id="Choosing the ranges by their effect">
        <source></source>
        <translation>正在按影响选择取值范围</translation>
    </message>
    <message id="The reference is no PyTorch model.">
        <source></source>
        <translation>参照模型不是 PyTorch 模型。</translation>
    </message>
    <message id="The reference is compressed itself.">
        <source></source>
        <translation>参照模型本身已被压缩。</translation>
    </message>
    <message id="Only torchao can run it.">
        <source></source>
        <translation>只有 torchao 能运行它。</translation>
    </message>
    <message id="Writing the float model for the same runtime">
        <source></source>
        <translation>正在为同一运行时写入浮点模型</translation>
    </message>
    <message id="The layers cannot be scored, so the cheapest are raised first. %1">
        <source></source>
        <translation>无法为各层评分，因此先提升代价最小的层。%1</translation>
    </message>
    <message id="A repair is left out. %1">
        <source></source>
        <translation>有一项修复被略过。%1</translation>
    </message>
    <message id="on its large maps, float kernels were faster">
        <source></source>
        <translation>在其较大的特征图上，浮点内核更快</translation>
    </message>
    <message id="within the budget, int8 kernels were no faster than float">
        <source></source>
        <translation>在预算之内，int8 内核并不比浮点快</translation>
    </message>
    <message id="%1 is, or belongs to, the input %2, so it is never replaced.">
        <source></source>
        <translation>%1 是输入 %2 或属于它，因此绝不会被替换。</translation>
    </message>
    <message id="Choose another name.">
        <source></source>
        <translation>请换一个名称。</translation>
    </message>
    <message id="There is no encoding called &quot;%1&quot;.">
        <source></source>
        <translation>没有名为“%1”的编码。</translation>
    </message>
    <message id="Give a name such as windows-1252, gbk or utf-16le%s.">
        <source></source>
        <translation>请给出 windows-1252、gbk 或 utf-16le 之类的名称%s。</translation>
    </message>
    <message id="%1, line %2: a byte is not valid %3.">
        <source></source>
        <translation>%1，第 %2 行：有一个字节不是有效的 %3。</translation>
    </message>
    <message id="Save the file as UTF-8.">
        <source></source>
        <translation>请将文件另存为 UTF-8。</translation>
    </message>
    <message id="Repair that line, save the file as UTF-8, or name its encoding, such as windows-1252%s.">
        <source></source>
        <translation>请修正该行、将文件另存为 UTF-8，或指明其编码，例如 windows-1252%s。</translation>
    </message>
    <message id="the output &quot;%1&quot; differs from float in %2 of %3 values, and simulated in %4">
        <source></source>
        <translation>输出“%1”的 %3 个值中有 %2 个与浮点不同，模拟中为 %4 个</translation>
    </message>
    <message id="the output &quot;%1&quot; has an SQNR of %2 dB, and simulated of %3 dB">
        <source></source>
        <translation>输出“%1”的 SQNR 为 %2 dB，模拟值为 %3 dB</translation>
    </message>
    <message id="Verifying the steps with the cache">
        <source></source>
        <translation>正在验证使用缓存的步骤</translation>
    </message>
    <message id="With its cache, the file does not behave as its simulation: %1">
        <source></source>
        <translation>使用缓存时，文件的行为与其模拟不符：%1</translation>
    </message>
    <message id="Verifying the written file at other sizes">
        <source></source>
        <translation>正在其他尺寸下验证写出的文件</translation>
    </message>
    <message id="Export the model with that axis fixed, or in another format, and please report this.">
        <source></source>
        <translation>请固定该轴后导出模型，或换一种格式，并请报告此问题。</translation>
    </message>
    <message id="The file does not behave as its simulation on %1: %2">
        <source></source>
        <translation>文件在 %1 上的表现与其模拟不符：%2</translation>
    </message>
    <message id="The model needs %1, which this format cannot check. Check it before each call.">
        <source></source>
        <translation>模型要求 %1，而此格式无法检查这一点。请在每次调用前自行检查。</translation>
    </message>
    <message id="The file takes %1, although the model needs %2.">
        <source></source>
        <translation>文件接受了 %1，但模型要求 %2。</translation>
    </message>
    <message id="Other">
        <source></source>
        <translation>其他</translation>
    </message>
    <message id="points of F1 lost (estimated)">
        <source></source>
        <translation>个百分点的 F1 损失（估计）</translation>
    </message>
    <message id="Token classification">
        <source></source>
        <translation>token 分类</translation>
    </message>
    <message id="Decomposing operators with PyTorch">
        <source></source>
        <translation>正在用 PyTorch 分解算子</translation>
    </message>
    <message id="&quot;%1&quot; is complex, and ONNX Runtime has only real tensors.">
        <source></source>
        <translation>“%1”是复数张量，而 ONNX Runtime 只支持实数张量。</translation>
    </message>
    <message id="Pass it through torch.view_as_real, or export as .pt2.">
        <source></source>
        <translation>请用 torch.view_as_real 转换，或导出为 .pt2。</translation>
    </message>
    <message id="%1 holds other arrays than the files before it.">
        <source></source>
        <translation>%1 所含的数组与之前的文件不同。</translation>
    </message>
    <message id="Give labels in every file, or in none.">
        <source></source>
        <translation>请在所有文件中都提供标签，或都不提供。</translation>
    </message>
    <message id="%1 names &quot;%2&quot; as the adapter&apos;s base, and that is no Hugging Face model.">
        <source></source>
        <translation>%1 将“%2”指定为适配器的基础模型，但它不是 Hugging Face 模型。</translation>
    </message>
    <message id="Set &quot;base_model_name_or_path&quot; to the base model&apos;s folder or hub name.">
        <source></source>
        <translation>请将“base_model_name_or_path”设为基础模型的文件夹或 Hub 名称。</translation>
    </message>
    <message id="The adapter is merged into its base, %1.">
        <source></source>
        <translation>适配器已合并到其基础模型 %1 中。</translation>
    </message>
    <message id="%1 has no column headed &quot;%2&quot;, so its clips count as unlabelled.">
        <source></source>
        <translation>%1 没有标题为“%2”的列，因此其音频被视为无标签。</translation>
    </message>
    <message id="Clips in %1 that have no transcript, and are not scored: %2 of %3.">
        <source></source>
        <translation>%1 中没有转写文本、不参与评分的音频：%3 段中的 %2 段。</translation>
    </message>
    <message id="%1 lists no sound file.">
        <source></source>
        <translation>%1 未列出任何音频文件。</translation>
    </message>
    <message id="%1 holds no arrays, and the model takes neither images nor sound: its inputs are %2.">
        <source></source>
        <translation>%1 中没有数组，而模型既不接收图像也不接收声音：其输入为 %2。</translation>
    </message>
    <message id="Give the samples as an .npz file with an array for each input. If it takes sound, give its card the key &quot;audio&quot;.">
        <source></source>
        <translation>请以 .npz 文件提供样本，每个输入一个数组。如果模型接收声音，请在其模型卡中加入“audio”键。</translation>
    </message>
    <message id="These files in %1 are not clips of a kind that Bitpress reads, and are left out: %2.">
        <source></source>
        <translation>%1 中的这些文件不是 Bitpress 能读取的音频，已被略过：%2。</translation>
    </message>
    <message id="%1 is not in COCO&apos;s format.">
        <source></source>
        <translation>%1 不是 COCO 格式。</translation>
    </message>
    <message id="It needs &quot;images&quot; with an id and a file_name, &quot;categories&quot; with an id and a name, and &quot;annotations&quot; with an image_id, a category_id and a bbox or a segmentation.">
        <source></source>
        <translation>需要含 id 和 file_name 的“images”、含 id 和 name 的“categories”，以及含 image_id、category_id 和 bbox 或 segmentation 的“annotations”。</translation>
    </message>
    <message id="%1, annotation %2">
        <source></source>
        <translation>%1，标注 %2</translation>
    </message>
    <message id="Objects in %1 whose category or photo is left out: %2.">
        <source></source>
        <translation>%1 中因类别或照片被略过而忽略的对象：%2 个。</translation>
    </message>
    <message id="The photos of %1, such as &quot;%2&quot;, are not in %3.">
        <source></source>
        <translation>%1 的照片（例如“%2”）不在 %3 中。</translation>
    </message>
    <message id="Give the folder that holds them%s.">
        <source></source>
        <translation>请指定存放它们的文件夹%s。</translation>
    </message>
    <message id="The boxes and masks of %1 are not used, because the model is neither a detector nor a segmenter. If it is one, name its task%s.">
        <source></source>
        <translation>%1 的框和掩码未被使用，因为该模型既不是检测模型也不是分割模型。如果它是，请指定其任务%s。</translation>
    </message>
    <message id="%1, image %2">
        <source></source>
        <translation>%1，图像 %2</translation>
    </message>
    <message id="%1 is not in SQuAD&apos;s format, at question %2.">
        <source></source>
        <translation>%1 在第 %2 个问题处不符合 SQuAD 格式。</translation>
    </message>
    <message id="Each entry of &quot;data&quot; needs &quot;paragraphs&quot;, each with a &quot;context&quot; and &quot;qas&quot;.">
        <source></source>
        <translation>“data”的每一项都需要“paragraphs”，其中每段都要有“context”和“qas”。</translation>
    </message>
    <message id="%1 lacks the questions or their passages.">
        <source></source>
        <translation>%1 缺少问题或相应的段落。</translation>
    </message>
    <message id="Questions in %1 that are cut to %2 tokens: %3 of %4.">
        <source></source>
        <translation>%1 中被截为 %2 个 token 的问题：%4 个中的 %3 个。</translation>
    </message>
    <message id="Long passages are read in overlapping windows of %1 tokens, so the %2 questions of %3 make %4 samples.">
        <source></source>
        <translation>长段落按 %1 个 token 的重叠窗口读取，因此 %3 的 %2 个问题构成 %4 个样本。</translation>
    </message>
    <message id="The clip %1 cannot be decoded: %2.">
        <source></source>
        <translation>无法解码音频 %1：%2。</translation>
    </message>
    <message id="%1 is not a box in YOLO&apos;s format.">
        <source></source>
        <translation>%1 不是 YOLO 格式的框。</translation>
    </message>
    <message id="Write a class number, and the centre, width and height as shares of the photo, from 0 to 1.">
        <source></source>
        <translation>请写出类别编号，以及中心、宽和高占照片的比例（0 到 1）。</translation>
    </message>
    <message id="Photos in %1 that have no file of labels, and so no objects: %2.">
        <source></source>
        <translation>%1 中没有标签文件、因而没有对象的照片：%2 张。</translation>
    </message>
    <message id="The metric &quot;%1&quot; names no function in a Python file.">
        <source></source>
        <translation>指标“%1”没有指明 Python 文件中的函数。</translation>
    </message>
    <message id="Write it as FILE.py:FUNCTION%s.">
        <source></source>
        <translation>请写成 FILE.py:FUNCTION 的形式%s。</translation>
    </message>
    <message id="a detection head, whose boxes and scores need separate scales">
        <source></source>
        <translation>检测头，其框和分数需要各自的缩放系数</translation>
    </message>
    <message id="Trying your metric">
        <source></source>
        <translation>正在试运行您的指标</translation>
    </message>
    <message id="Give one%s, or choose the preset &quot;weights&quot;.">
        <source></source>
        <translation>请提供一个%s，或选择预设“weights”。</translation>
    </message>
    <message id="The recipe scores the model by running %1, with your rights.">
        <source></source>
        <translation>该配方会以您的权限运行 %1 来评估模型。</translation>
    </message>
    <message id="If you trust that code, allow it%s, or name the metric yourself%s.">
        <source></source>
        <translation>如果您信任该代码，请允许其运行%s，或自行指定指标%s。</translation>
    </message>
    <message id="That is not a time budget.">
        <source></source>
        <translation>这不是有效的时间预算。</translation>
    </message>
    <message id="Give the minutes that learning may take, from 0 to 10080%s.">
        <source></source>
        <translation>请给出学习可用的分钟数，范围为 0 到 10080%s。</translation>
    </message>
    <message id="Labels">
        <source></source>
        <translation>标签</translation>
    </message>
    <message id="%1 s">
        <source></source>
        <translation>%1 秒</translation>
    </message>
    <message id="Green boxes match the reference&apos;s. Orange ones are new, and dashed red ones are missing.">
        <source></source>
        <translation>绿色框与参照一致，橙色框是新增的，红色虚线框是缺失的。</translation>
    </message>
    <message id="Red pixels differ from the reference&apos;s.">
        <source></source>
        <translation>红色像素与参照不同。</translation>
    </message>
    <message id="The nearest neighbours. New ones are highlighted, and lost ones are struck out.">
        <source></source>
        <translation>最近邻。新增的以高亮显示，丢失的带删除线。</translation>
    </message>
    <message id="mAP">
        <source></source>
        <translation>mAP</translation>
    </message>
    <message id="points of mAP lost">
        <source></source>
        <translation>个百分点的 mAP 损失</translation>
    </message>
    <message id="mAP at 0.5">
        <source></source>
        <translation>mAP@0.5</translation>
    </message>
    <message id="Matched boxes">
        <source></source>
        <translation>匹配的框</translation>
    </message>
    <message id="%1 of confident boxes have a partner">
        <source></source>
        <translation>%1 的高置信度框有对应的框</translation>
    </message>
    <message id="points of mAP lost (estimated from matched boxes)">
        <source></source>
        <translation>个百分点的 mAP 损失（由匹配的框估计）</translation>
    </message>
    <message id="Object detection">
        <source></source>
        <translation>目标检测</translation>
    </message>
    <message id="That needs images as input, and outputs as DETR, YOLO or torchvision give them, in the layout that &quot;boxes&quot; names.">
        <source></source>
        <translation>这需要以图像为输入，且输出与 DETR、YOLO 或 torchvision 相同，并符合“boxes”所指的布局。</translation>
    </message>
    <message id="no object">
        <source></source>
        <translation>没有对象</translation>
    </message>
    <message id="Exact match">
        <source></source>
        <translation>完全匹配</translation>
    </message>
    <message id="Same answers">
        <source></source>
        <translation>相同答案</translation>
    </message>
    <message id="%1 of answers are the same">
        <source></source>
        <translation>%1 的答案相同</translation>
    </message>
    <message id="Question answering">
        <source></source>
        <translation>问答</translation>
    </message>
    <message id="That needs the input input_ids, and two outputs of [batch, tokens] for the answer&apos;s start and end.">
        <source></source>
        <translation>这需要输入 input_ids，以及两个形状为 [批次, token] 的输出，分别表示答案的起点和终点。</translation>
    </message>
    <message id="no answer">
        <source></source>
        <translation>没有答案</translation>
    </message>
    <message id="R²">
        <source></source>
        <translation>R²</translation>
    </message>
    <message id="points of R² lost">
        <source></source>
        <translation>个百分点的 R² 损失</translation>
    </message>
    <message id="Mean error">
        <source></source>
        <translation>平均误差</translation>
    </message>
    <message id="RMS error">
        <source></source>
        <translation>均方根误差</translation>
    </message>
    <message id="Regression">
        <source></source>
        <translation>回归</translation>
    </message>
    <message id="That needs a first output with the same number of values for every sample.">
        <source></source>
        <translation>这需要第一个输出对每个样本都有相同数量的值。</translation>
    </message>
    <message id="mIoU">
        <source></source>
        <translation>mIoU</translation>
    </message>
    <message id="points of mIoU lost">
        <source></source>
        <translation>个百分点的 mIoU 损失</translation>
    </message>
    <message id="Agreeing pixels">
        <source></source>
        <translation>一致的像素</translation>
    </message>
    <message id="%1 of pixels have the same class">
        <source></source>
        <translation>%1 的像素类别相同</translation>
    </message>
    <message id="points of mIoU lost (estimated from agreeing pixels)">
        <source></source>
        <translation>个百分点的 mIoU 损失（由一致的像素估计）</translation>
    </message>
    <message id="Segmentation">
        <source></source>
        <translation>分割</translation>
    </message>
    <message id="That needs images as input, and a first output of [batch, classes, height, width] or [batch, height, width].">
        <source></source>
        <translation>这需要以图像为输入，且第一个输出的形状为 [批次, 类别, 高, 宽] 或 [批次, 高, 宽]。</translation>
    </message>
    <message id="Word error rate">
        <source></source>
        <translation>词错误率</translation>
    </message>
    <message id="points more word error rate">
        <source></source>
        <translation>个百分点的词错误率增加</translation>
    </message>
    <message id="Character error rate">
        <source></source>
        <translation>字符错误率</translation>
    </message>
    <message id="Agreeing words">
        <source></source>
        <translation>一致的词</translation>
    </message>
    <message id="%1 of words are the same">
        <source></source>
        <translation>%1 的词相同</translation>
    </message>
    <message id="points more word error rate (estimated from agreeing words)">
        <source></source>
        <translation>个百分点的词错误率增加（由一致的词估计）</translation>
    </message>
    <message id="Speech recognition">
        <source></source>
        <translation>语音识别</translation>
    </message>
    <message id="That needs a first output of [batch, frames, classes], and an &quot;alphabet&quot; in the card with a text for each class.">
        <source></source>
        <translation>这需要第一个输出的形状为 [批次, 帧, 类别]，并且模型卡中的“alphabet”为每个类别给出一段文本。</translation>
    </message>
    <message id="no words">
        <source></source>
        <translation>没有词</translation>
    </message>
    <message id="The float model is writing samples">
        <source></source>
        <translation>浮点模型正在生成样本</translation>
    </message>
    <message id="Each source gets the model&apos;s prefix &quot;%1&quot;.">
        <source></source>
        <translation>每条原文都会加上模型的前缀“%1”。</translation>
    </message>
    <message id="The sources get no prefix, although the model has some, such as &quot;%1&quot;. Head the columns with their languages, or give the prefix.">
        <source></source>
        <translation>原文未加前缀，但该模型有前缀，例如“%1”。请以语言命名各列，或提供前缀。</translation>
    </message>
    <message id="%1: the source is the column &quot;%2&quot;, and the reference &quot;%3&quot;.">
        <source></source>
        <translation>%1：原文为“%2”列，参考译文为“%3”列。</translation>
    </message>
    <message id="%1: the source is the column &quot;%2&quot;, and no column is the reference.">
        <source></source>
        <translation>%1：原文为“%2”列，没有参考译文列。</translation>
    </message>
    <message id="a list of token ids">
        <source></source>
        <translation>token ID 列表</translation>
    </message>
    <message id="an object from languages to token ids">
        <source></source>
        <translation>从语言到 token ID 的对象</translation>
    </message>
    <message id="an object from tasks to texts">
        <source></source>
        <translation>从任务到文本的对象</translation>
    </message>
    <message id="The model cannot be told a language.">
        <source></source>
        <translation>无法为该模型指定语言。</translation>
    </message>
    <message id="Leave out --language.">
        <source></source>
        <translation>请去掉 --language。</translation>
    </message>
    <message id="%1 is too large for a prompt.">
        <source></source>
        <translation>%1 太大，不能用作提示词。</translation>
    </message>
    <message id="Give a text of at most %1.">
        <source></source>
        <translation>请提供不超过 %1 的文本。</translation>
    </message>
    <message id="%1">
        <source></source>
        <translation>%1</translation>
    </message>
    <message id="The answer was stopped at the limit of new tokens.">
        <source></source>
        <translation>回答在达到新 token 数上限时停止。</translation>
    </message>
    <message id="The answer was stopped at the end of the model&apos;s context.">
        <source></source>
        <translation>回答在模型上下文用尽时停止。</translation>
    </message>
    <message id="%1 takes a clip, not a text.">
        <source></source>
        <translation>%1 的输入是音频，而不是文本。</translation>
    </message>
    <message id="Give a WAV, FLAC, MP3 or Ogg file.">
        <source></source>
        <translation>请提供 WAV、FLAC、MP3 或 Ogg 文件。</translation>
    </message>
    <message id="%1 takes a text, not a clip.">
        <source></source>
        <translation>%1 的输入是文本，而不是音频。</translation>
    </message>
    <message id="Give a prompt.">
        <source></source>
        <translation>请提供提示词。</translation>
    </message>
    <message id="The prompt is empty.">
        <source></source>
        <translation>提示词为空。</translation>
    </message>
    <message id="Give it some text.">
        <source></source>
        <translation>请输入一些文本。</translation>
    </message>
    <message id="Without a chat template, only the last message is read.">
        <source></source>
        <translation>没有对话模板时，只读取最后一条消息。</translation>
    </message>
    <message id="The prompt has %1 tokens, but the model takes at most %2.">
        <source></source>
        <translation>提示词有 %1 个 token，但模型最多接受 %2 个。</translation>
    </message>
    <message id="Shorten it, or split it into several.">
        <source></source>
        <translation>请缩短提示词，或将其拆成几段。</translation>
    </message>
    <message id="Part %1 of the clip was stopped at the end of the model&apos;s context.">
        <source></source>
        <translation>音频的第 %1 部分在模型上下文用尽时停止。</translation>
    </message>
    <message id="%1 is another kind of model than the reference, so its tokens are not tinted.">
        <source></source>
        <translation>%1 与基准不是同一类模型，因此其 token 不着色。</translation>
    </message>
    <message id="Answering">
        <source></source>
        <translation>正在回答</translation>
    </message>
    <message id="The decoder has the input &quot;%1&quot;, which Bitpress cannot fill.">
        <source></source>
        <translation>解码器有输入“%1”，Bitpress 无法为其赋值。</translation>
    </message>
    <message id="If it has an encoder, keep both files in one folder, as %1 and %2.">
        <source></source>
        <translation>如果它有编码器，请将两个文件以 %1 和 %2 为名放在同一文件夹中。</translation>
    </message>
    <message id="The prompt is empty, and the model has no token to start with.">
        <source></source>
        <translation>提示词为空，且模型没有起始 token。</translation>
    </message>
    <message id="KL divergence">
        <source></source>
        <translation>KL 散度</translation>
    </message>
    <message id="%1 nats for each token">
        <source></source>
        <translation>每个 token %1 nat</translation>
    </message>
    <message id="points lost (estimated from the KL divergence)">
        <source></source>
        <translation>损失的点数（由 KL 散度估计）</translation>
    </message>
    <message id="That needs an encoder-decoder that was opened from its Hugging Face folder.">
        <source></source>
        <translation>这需要从 Hugging Face 文件夹打开的编码器-解码器模型。</translation>
    </message>
    <message id="points of chrF lost">
        <source></source>
        <translation>损失的 chrF 点数</translation>
    </message>
    <message id="Translation or summary">
        <source></source>
        <translation>翻译或摘要</translation>
    </message>
    <message id="The reference would end or break the line here. It finds that %2 times as likely.">
        <source></source>
        <translation>基准会在此结束或换行。它认为那样的可能性是此处的 %2 倍。</translation>
    </message>
    <message id="The reference would write &quot;%1&quot; here. It finds that %2 times as likely.">
        <source></source>
        <translation>基准会在此写“%1”。它认为那样的可能性是此处的 %2 倍。</translation>
    </message>
    <message id="The task or the preprocessing that %1 states cannot be read.">
        <source></source>
        <translation>无法读取 %1 声明的任务或预处理。</translation>
    </message>
    <message id="Put a model card beside the file, as %1.">
        <source></source>
        <translation>请在文件旁放置名为 %1 的模型卡。</translation>
    </message>
    <message id="%1 does not declare how many axes its input &quot;%2&quot; has.">
        <source></source>
        <translation>%1 未声明其输入“%2”有几个轴。</translation>
    </message>
    <message id="Export the model with the shapes of its inputs.">
        <source></source>
        <translation>请在导出模型时带上输入的形状。</translation>
    </message>
    <message id="nothing in it writes &quot;%1&quot;">
        <source></source>
        <translation>其中没有节点写入“%1”</translation>
    </message>
    <message id="two of its nodes write &quot;%1&quot;">
        <source></source>
        <translation>其中有两个节点都写入“%1”</translation>
    </message>
    <message id="its nodes depend on each other in a circle">
        <source></source>
        <translation>其节点循环依赖</translation>
    </message>
    <message id="its functions do not fit their calls">
        <source></source>
        <translation>其函数与调用不匹配</translation>
    </message>
    <message id="Bitpress&apos;s reading of %1 does not compute what ONNX Runtime does: the SQNR between them is %2 dB.">
        <source></source>
        <translation>Bitpress 读入的 %1 与 ONNX Runtime 的计算结果不同：两者之间的 SQNR 为 %2 dB。</translation>
    </message>
    <message id="Open the model that it was exported from, and please report this.">
        <source></source>
        <translation>请打开导出它的模型，并报告此问题。</translation>
    </message>
    <message id="Block reconstruction">
        <source></source>
        <translation>分块重建</translation>
    </message>
    <message id="Learns each block&apos;s rounding, scales and ranges from the float block.">
        <source></source>
        <translation>从浮点块学习每个块的舍入、缩放系数和范围。</translation>
    </message>
    <message id="Channel padding">
        <source></source>
        <translation>通道填充</translation>
    </message>
    <message id="Adds a few idle channels where that makes static convolutions faster.">
        <source></source>
        <translation>在能加速静态卷积的位置添加少量空闲通道。</translation>
    </message>
    <message id="Space to depth">
        <source></source>
        <translation>空间转深度</translation>
    </message>
    <message id="Hands a photo to the first layer in blocks of pixels, which is faster.">
        <source></source>
        <translation>以像素块的形式把照片交给第一层，这样更快。</translation>
    </message>
    <message id="Distillation">
        <source></source>
        <translation>蒸馏</translation>
    </message>
    <message id="Learns the scales, norms and biases from the float model&apos;s outputs.">
        <source></source>
        <translation>从浮点模型的输出学习缩放系数、归一化参数和偏置。</translation>
    </message>
    <message id="Clip search">
        <source></source>
        <translation>截断搜索</translation>
    </message>
    <message id="Chooses the range of each int4 group by its effect on the layer&apos;s output.">
        <source></source>
        <translation>根据对该层输出的影响选择每个 int4 组的范围。</translation>
    </message>
    <message id="Asymmetric groups">
        <source></source>
        <translation>非对称分组</translation>
    </message>
    <message id="Gives each int4 group a zero point, and a scale of one byte.">
        <source></source>
        <translation>为每个 int4 组提供零点和单字节的缩放系数。</translation>
    </message>
    <message id="Measuring the channels&apos; importance">
        <source></source>
        <translation>正在测量通道的重要性</translation>
    </message>
    <message id="Choosing the channels">
        <source></source>
        <translation>正在选择通道</translation>
    </message>
    <message id="These layers keep their channels, since those that read them are too wide to be measured, or get no gradient: %1.">
        <source></source>
        <translation>以下层保留其通道，因为读取它们的层太宽而无法测量，或没有梯度：%1。</translation>
    </message>
    <message id="Only %1% of the multiplications in &quot;%2&quot; can be removed.">
        <source></source>
        <translation>“%2”中只有 %1% 的乘法可以移除。</translation>
    </message>
    <message id="Pruning removed %1% of the multiplications. The channels that are left: %2.">
        <source></source>
        <translation>剪枝移除了 %1% 的乘法。剩余通道：%2。</translation>
    </message>
    <message id="The channels&apos; importance cannot be measured, because %1.">
        <source></source>
        <translation>无法测量通道的重要性，因为%1。</translation>
    </message>
    <message id="Prune by the method &quot;structured&quot;, or give more samples%s.">
        <source></source>
        <translation>请使用 &quot;structured&quot; 方法剪枝，或提供更多样本%s。</translation>
    </message>
    <message id="Refitting the layers">
        <source></source>
        <translation>正在重新拟合各层</translation>
    </message>
    <message id="Nothing is learned. %1">
        <source></source>
        <translation>未进行学习。%1</translation>
    </message>
    <message id="Nothing is learned, because %1.">
        <source></source>
        <translation>未进行学习，因为%1。</translation>
    </message>
    <message id="Scale search">
        <source></source>
        <translation>缩放搜索</translation>
    </message>
    <message id="Gives finer int4 steps to the input channels that matter most.">
        <source></source>
        <translation>为最重要的输入通道提供更细的 int4 步长。</translation>
    </message>
    <message id="Measuring the layers&apos; inputs">
        <source></source>
        <translation>正在测量各层的输入</translation>
    </message>
    <message id="its checksum is wrong">
        <source></source>
        <translation>其校验和不正确</translation>
    </message>
    <message id="The learning starts again, since what an earlier run kept cannot be read. %1">
        <source></source>
        <translation>无法读取先前运行保存的进度，学习将重新开始。%1</translation>
    </message>
    <message id="What has been learned cannot be kept for a restart. %1">
        <source></source>
        <translation>无法保存已学到的内容以供重启后使用。%1</translation>
    </message>
    <message id="The learning goes on from where an earlier run left it.">
        <source></source>
        <translation>学习将从先前运行停止的位置继续。</translation>
    </message>
    <message id="Preparing to learn">
        <source></source>
        <translation>正在准备学习</translation>
    </message>
    <message id="%1 lowered the held-out loss from %2 to %3.">
        <source></source>
        <translation>%1将留出集损失从 %2 降到了 %3。</translation>
    </message>
    <message id="%1 is not used, since it did not lower the held-out loss from %2.">
        <source></source>
        <translation>未使用%1，因为它没有使留出集损失低于 %2。</translation>
    </message>
    <message id="The learning was ended early, so this recipe gives another file when it runs to its end.">
        <source></source>
        <translation>学习已提前结束，因此完整运行此配方会得到不同的文件。</translation>
    </message>
    <message id="Steps were skipped to keep the time budget, so another run may give another file.">
        <source></source>
        <translation>为遵守时间预算跳过了一些步骤，因此再次运行可能得到不同的文件。</translation>
    </message>
    <message id="the model changes its buffers or inputs">
        <source></source>
        <translation>模型会修改其缓冲区或输入</translation>
    </message>
    <message id="there are fewer than %1 calibration samples">
        <source></source>
        <translation>校准样本少于 %1 个</translation>
    </message>
    <message id="%1 cannot run on a device.">
        <source></source>
        <translation>%1 无法在设备上运行。</translation>
    </message>
    <message id="Choose another format, or leave out the device.">
        <source></source>
        <translation>请选择其他格式，或不指定设备。</translation>
    </message>
    <message id="Bitpress does not write a model that generates for %1.">
        <source></source>
        <translation>Bitpress 不为 %1 写出生成式模型。</translation>
    </message>
    <message id="Export as ONNX or GGUF.">
        <source></source>
        <translation>请导出为 ONNX 或 GGUF。</translation>
    </message>
    <message id="The model keeps state in %1, which %2 would take for a constant.">
        <source></source>
        <translation>模型在 %1 中保存状态，而 %2 会把它当作常量。</translation>
    </message>
    <message id="&quot;%1&quot; is not the address of a device.">
        <source></source>
        <translation>“%1”不是设备地址。</translation>
    </message>
    <message id="Write ssh://HOST, or in full ssh://USER@HOST:PORT/PATH/OF/python?provider=NAME&amp;threads=N, with letters, digits, &quot;.&quot;, &quot;_&quot; and &quot;-&quot; in its names.">
        <source></source>
        <translation>请写成 ssh://HOST，或完整形式 ssh://USER@HOST:PORT/PATH/OF/python?provider=NAME&amp;threads=N；名称中只能有字母、数字、“.”、“_”和“-”。</translation>
    </message>
    <message id="Install an OpenSSH client.">
        <source></source>
        <translation>请安装 OpenSSH 客户端。</translation>
    </message>
    <message id="Connecting to %1">
        <source></source>
        <translation>正在连接 %1</translation>
    </message>
    <message id="The connection to %1 was lost. %2">
        <source></source>
        <translation>与 %1 的连接已中断。%2</translation>
    </message>
    <message id="Check the network and the device, and try again.">
        <source></source>
        <translation>请检查网络和设备，然后重试。</translation>
    </message>
    <message id="Cannot connect to %1. %2">
        <source></source>
        <translation>无法连接 %1。%2</translation>
    </message>
    <message id="Make sure that &quot;%1&quot; logs in without asking anything. Accept the host&apos;s key there once, and give your own key to ssh-add.">
        <source></source>
        <translation>请确保“%1”无需任何输入即可登录：先接受一次主机密钥，并用 ssh-add 添加你自己的密钥。</translation>
    </message>
    <message id="The runtime on %1 has crashed: %2">
        <source></source>
        <translation>%1 上的运行时已崩溃：%2</translation>
    </message>
    <message id="Check that the device has memory to spare.">
        <source></source>
        <translation>请检查设备是否有足够的空闲内存。</translation>
    </message>
    <message id="%1 has no %2.">
        <source></source>
        <translation>%1 上没有 %2。</translation>
    </message>
    <message id="Python does not start on %1: %2">
        <source></source>
        <translation>Python 无法在 %1 上启动：%2</translation>
    </message>
    <message id="It needs Python 3.8 or newer. To choose one, end the address with its path, such as /~/venv/bin/python.">
        <source></source>
        <translation>需要 Python 3.8 或更高版本。要指定 Python，请在地址末尾加上其路径，例如 /~/venv/bin/python。</translation>
    </message>
    <message id="On %1: %2">
        <source></source>
        <translation>在 %1 上：%2</translation>
    </message>
    <message id="%1 on %2 lacks the package %3.">
        <source></source>
        <translation>%2 上的 %1 缺少软件包 %3。</translation>
    </message>
    <message id="Install it there with &quot;%1 -m pip install %2&quot;, or end the address with the path of a Python that has it.">
        <source></source>
        <translation>请在设备上用“%1 -m pip install %2”安装，或在地址末尾加上已装有它的 Python 的路径。</translation>
    </message>
    <message id="The runtime on %1 has no provider %2, only %3.">
        <source></source>
        <translation>%1 上的运行时没有提供程序 %2，只有 %3。</translation>
    </message>
    <message id="Name one of those, or install a build that has it.">
        <source></source>
        <translation>请从中选择一个，或安装带有它的版本。</translation>
    </message>
    <message id="Sending %1">
        <source></source>
        <translation>正在发送 %1</translation>
    </message>
    <message id="The device %1 is not in your list.">
        <source></source>
        <translation>设备 %1 不在你的列表中。</translation>
    </message>
    <message id="Add it if you want the model sent there%s.">
        <source></source>
        <translation>如果要把模型发送到那里，请添加该设备%s。</translation>
    </message>
    <message id="TensorRT (.onnx)">
        <source></source>
        <translation>TensorRT (.onnx)</translation>
    </message>
    <message id="NVIDIA GPU (TensorRT)">
        <source></source>
        <translation>NVIDIA GPU（TensorRT）</translation>
    </message>
    <message id="TensorRT takes int8 only in static layers">
        <source></source>
        <translation>TensorRT 只在静态层中接受 int8</translation>
    </message>
    <message id="This file has not run on TensorRT. It keeps TensorRT&apos;s rules for Q/DQ nodes, and was verified on ONNX Runtime.">
        <source></source>
        <translation>该文件尚未在 TensorRT 上运行过。它遵守 TensorRT 对 Q/DQ 节点的规则，并已在 ONNX Runtime 上验证。</translation>
    </message>
    <message id="Pass the state as inputs and outputs, or export as ONNX.">
        <source></source>
        <translation>请通过输入和输出传递状态，或导出为 ONNX。</translation>
    </message>
    <message id="only a device with TensorRT can time it">
        <source></source>
        <translation>只有装有 TensorRT 的设备才能为其计时</translation>
    </message>
    <message id="it has no operator %1">
        <source></source>
        <translation>它没有算子 %1</translation>
    </message>
    <message id="it reads int8 constants only through DequantizeLinear">
        <source></source>
        <translation>它只能通过 DequantizeLinear 读取 int8 常量</translation>
    </message>
    <message id="its scales must be positive constants">
        <source></source>
        <translation>其缩放因子必须是正的常量</translation>
    </message>
    <message id="its codes must be int8, with a zero point of 0">
        <source></source>
        <translation>其编码必须是零点为 0 的 int8</translation>
    </message>
    <message id="its activations must have one scale">
        <source></source>
        <translation>其激活值只能有一个缩放因子</translation>
    </message>
    <message id="Export as ONNX for ONNX Runtime, or change that part of the model.">
        <source></source>
        <translation>请导出为用于 ONNX Runtime 的 ONNX，或修改模型的这一部分。</translation>
    </message>
    <message id="TensorRT 10 reads opsets up to %1, and the file would have %2.">
        <source></source>
        <translation>TensorRT 10 最高支持 opset %1，而该文件将使用 %2。</translation>
    </message>
    <message id="TensorRT cannot read these nodes, because %1: %2.">
        <source></source>
        <translation>TensorRT 无法读取这些节点，因为%1：%2。</translation>
    </message>
    <message id="This build of llama.cpp uses neither AVX nor NEON, so its times say little about one that does. Put such a build on the PATH to have it used.">
        <source></source>
        <translation>此 llama.cpp 构建既不使用 AVX 也不使用 NEON，其耗时难以代表使用这些指令的构建。将那样的构建加入 PATH 即可改用它。</translation>
    </message>
    <message id="llama.cpp (.gguf)">
        <source></source>
        <translation>llama.cpp (.gguf)</translation>
    </message>
    <message id="llama.cpp leaves a table of positions unquantized">
        <source></source>
        <translation>llama.cpp 不量化位置表</translation>
    </message>
    <message id="llama.cpp needs layers of equal width, so a GGUF file cannot lose channels.">
        <source></source>
        <translation>llama.cpp 要求各层宽度相同，因此 GGUF 文件不能删除通道。</translation>
    </message>
    <message id="Leave out the pruning, or export as ONNX.">
        <source></source>
        <translation>请去掉剪枝，或导出为 ONNX。</translation>
    </message>
    <message id="Verifying the tokenizer in the file">
        <source></source>
        <translation>正在验证文件中的分词器</translation>
    </message>
    <message id="llama.cpp and the model&apos;s own tokenizer split %1 differently.">
        <source></source>
        <translation>llama.cpp 与模型自带的分词器对 %1 的切分不同。</translation>
    </message>
    <message id="llama.cpp&apos;s architecture has no place for the weights of %1.">
        <source></source>
        <translation>llama.cpp 的架构中没有 %1 的权重的位置。</translation>
    </message>
    <message id="GGUF holds only a model that generates, with its key-value cache.">
        <source></source>
        <translation>GGUF 只能容纳带键值缓存的生成式模型。</translation>
    </message>
    <message id="Open the Hugging Face folder of the language model itself.">
        <source></source>
        <translation>请打开语言模型本身的 Hugging Face 文件夹。</translation>
    </message>
    <message id="The model&apos;s tokenizer cannot be written as GGUF: %1.">
        <source></source>
        <translation>模型的分词器无法写为 GGUF：%1。</translation>
    </message>
    <message id="it splits words unlike those of GPT-2, SmolLM, Qwen2 and Llama">
        <source></source>
        <translation>它的分词方式与 GPT-2、SmolLM、Qwen2 和 Llama 的都不同</translation>
    </message>
    <message id="it has no tokenizer.json with byte-pair merges">
        <source></source>
        <translation>它没有包含字节对合并规则的 tokenizer.json</translation>
    </message>
    <message id="a token has the id %1">
        <source></source>
        <translation>某个词元的 ID 为 %1</translation>
    </message>
    <message id="%1 has no weights beside it.">
        <source></source>
        <translation>%1 旁边没有权重文件。</translation>
    </message>
    <message id="Keep %1 in the same folder.">
        <source></source>
        <translation>请将 %1 放在同一文件夹中。</translation>
    </message>
    <message id="OpenVINO (.xml)">
        <source></source>
        <translation>OpenVINO (.xml)</translation>
    </message>
    <message id="Intel processor (OpenVINO)">
        <source></source>
        <translation>Intel 处理器（OpenVINO）</translation>
    </message>
    <message id="OpenVINO&apos;s files have no dynamic layers">
        <source></source>
        <translation>OpenVINO 的文件没有动态层</translation>
    </message>
    <message id="Smaller, but multiplied in float">
        <source></source>
        <translation>更小，但以浮点相乘</translation>
    </message>
    <message id="OpenVINO is asked for float32 outside the int8 layers, here and in load_example.py. Left to itself, it takes 16 bits on some processors.">
        <source></source>
        <translation>此处和 load_example.py 都要求 OpenVINO 在 int8 层之外使用 float32。若不指定，它在某些处理器上会使用 16 位。</translation>
    </message>
    <message id="The calibration cannot be kept for another time. %1">
        <source></source>
        <translation>无法保留此次校准以供下次使用。%1</translation>
    </message>
    <message id="Install %1 (%2 GB)">
        <source></source>
        <translation>安装 %1（%2 GB）</translation>
    </message>
</context>
<context>
    <name>Consent</name>
    <message>
        <source>Run this model&apos;s code?</source>
        <translation>运行此模型的代码？</translation>
    </message>
    <message>
        <source>It could read, change or send any of your files. Go on only if you trust its authors.</source>
        <translation>它可能读取、更改或发送你的任何文件。请仅在信任其作者时继续。</translation>
    </message>
    <message>
        <source>Run the code</source>
        <translation>运行代码</translation>
    </message>
</context>
<context>
    <name>RecentFiles</name>
    <message>
        <source>Unsaved work on %1, from %2</source>
        <translation>%1 的未保存工作（%2）</translation>
    </message>
</context>
<context>
    <name>Sensitivity</name>
    <message>
        <source>Alone it moves the outputs by %1% (weights %2%, activations %3%).</source>
        <translation>仅此一层就使输出偏移 %1%（权重 %2%，激活值 %3%）。</translation>
    </message>
</context>
<context>
    <name>SettingPlace</name>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>File &gt; Python Interpreter</source>
        <translation>文件 &gt; Python 解释器</translation>
    </message>
    <message>
        <source>File &gt; Devices</source>
        <translation>文件 &gt; 设备</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::AboutDialog</name>
    <message>
        <source>About Bitpress</source>
        <translation>关于 Bitpress</translation>
    </message>
    <message>
        <source>Bitpress %1</source>
        <translation>Bitpress %1</translation>
    </message>
    <message>
        <source>Licence</source>
        <translation>许可证</translation>
    </message>
    <message>
        <source>Libraries</source>
        <translation>第三方库</translation>
    </message>
    <message>
        <source>Source code</source>
        <translation>源代码</translation>
    </message>
    <message>
        <source>Makes trained models smaller and faster. German and Chinese are model-translated.</source>
        <translation>让训练好的模型更小、更快。德语和中文由模型翻译。</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::AccuracyPlot</name>
    <message>
        <source>%1: change from float</source>
        <translation>%1：相对浮点的变化</translation>
    </message>
    <message>
        <source>calibration samples seen</source>
        <translation>已用校准样本数</translation>
    </message>
    <message>
        <source>Accuracy</source>
        <translation>准确率</translation>
    </message>
    <message>
        <source>Measuring the first point…</source>
        <translation>正在测量第一个点…</translation>
    </message>
    <message>
        <source>Calibrate a model to watch its accuracy here.</source>
        <translation>校准模型，即可在此查看其准确率。</translation>
    </message>
    <message>
        <source>Before the export&apos;s tuning; simulated on %L1 samples</source>
        <translation>导出调优之前；在 %L1 个样本上模拟</translation>
    </message>
    <message>
        <source>Simulated on %L1 held-out samples; 95% intervals</source>
        <translation>在 %L1 个留出样本上模拟；95% 区间</translation>
    </message>
    <message>
        <source>Simulated on %L1 of the held-out samples, the last point on %L2</source>
        <translation>在 %L1 个留出样本上模拟，最后一个点使用 %L2 个</translation>
    </message>
    <message>
        <source>● %1, percent</source>
        <translation>● %1，百分比</translation>
    </message>
    <message>
        <source>percent</source>
        <translation>百分比</translation>
    </message>
    <message>
        <source>points</source>
        <translation>百分点</translation>
    </message>
    <message>
        <source>float, %1</source>
        <translation>浮点，%1</translation>
    </message>
    <message>
        <source>budget</source>
        <translation>预算</translation>
    </message>
    <message>
        <source>exported</source>
        <translation>已导出</translation>
    </message>
    <message>
        <source>Agreement with the float model, and SQNR</source>
        <translation>与浮点模型的一致率及 SQNR</translation>
    </message>
    <message>
        <source>◆ SQNR, dB</source>
        <translation>◆ SQNR（dB）</translation>
    </message>
    <message>
        <source>SQNR against the float model</source>
        <translation>相对浮点模型的 SQNR</translation>
    </message>
    <message>
        <source>dB</source>
        <translation>dB</translation>
    </message>
    <message>
        <source>%1; lower is better</source>
        <translation>%1；越低越好</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ActionPanel</name>
    <message>
        <source>View</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Action</source>
        <translation>动作</translation>
    </message>
    <message>
        <source>Which of the policy&apos;s outputs to plot</source>
        <translation>要绘制策略的哪个输出</translation>
    </message>
    <message>
        <source>Begin with the worst sample; the errors by step and dimension cover all samples</source>
        <translation>建议先看最差样本；按步和按维度的误差涵盖所有样本</translation>
    </message>
    <message>
        <source>Worst sample</source>
        <translation>最差样本</translation>
    </message>
    <message>
        <source>Sample %L1</source>
        <translation>样本 %L1</translation>
    </message>
    <message>
        <source>Error along the chunk</source>
        <translation>动作块内各步误差</translation>
    </message>
    <message>
        <source>Error by dimension</source>
        <translation>各维度误差</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ActionPlot</name>
    <message>
        <source>from float</source>
        <translation>相对浮点</translation>
    </message>
    <message>
        <source>from demo</source>
        <translation>相对示教</translation>
    </message>
    <message>
        <source>float from demo</source>
        <translation>浮点相对示教</translation>
    </message>
    <message>
        <source>Actions</source>
        <translation>动作</translation>
    </message>
    <message>
        <source>Calibrate the policy to see its actions.</source>
        <translation>校准策略，即可查看其动作。</translation>
    </message>
    <message>
        <source>Float and compressed actions</source>
        <translation>浮点与压缩后的动作</translation>
    </message>
    <message>
        <source>step in the chunk</source>
        <translation>动作块内的步</translation>
    </message>
    <message>
        <source>demo</source>
        <translation>示教</translation>
    </message>
    <message>
        <source>float</source>
        <translation>浮点</translation>
    </message>
    <message>
        <source>compressed</source>
        <translation>压缩后</translation>
    </message>
    <message>
        <source>action</source>
        <translation>动作</translation>
    </message>
    <message>
        <source>Error along the chunk</source>
        <translation>动作块内各步误差</translation>
    </message>
    <message>
        <source>mean error</source>
        <translation>平均误差</translation>
    </message>
    <message>
        <source>Error by dimension</source>
        <translation>各维度误差</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::AnswerColumn</name>
    <message>
        <source>%1 (reference)</source>
        <translation>%1（基准）</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ArchitectureBar</name>
    <message>
        <source>Leave out extra weights</source>
        <translation>忽略多余的权重</translation>
    </message>
    <message>
        <source>A torchvision or timm name, or file.py:function</source>
        <translation>torchvision 或 timm 名称，或 file.py:function</translation>
    </message>
    <message>
        <source>Architecture</source>
        <translation>架构</translation>
    </message>
    <message>
        <source>A torchvision or timm name, or your own file.py:function</source>
        <translation>torchvision 或 timm 名称，或你自己的 file.py:function</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>Averaged weights are usually the more accurate</source>
        <translation>平均权重通常更准确</translation>
    </message>
    <message>
        <source>Otherwise weights that the architecture has no place for are an error</source>
        <translation>否则，在架构中没有对应位置的权重会导致报错</translation>
    </message>
    <message>
        <source>My own code…</source>
        <translation>我自己的代码…</translation>
    </message>
    <message>
        <source>Build the model</source>
        <translation>构建模型</translation>
    </message>
    <message>
        <source>%1, averaged (EMA), %2 parameters</source>
        <translation>%1，平均（EMA），%2 个参数</translation>
    </message>
    <message>
        <source>%1, %2 parameters</source>
        <translation>%1，%2 个参数</translation>
    </message>
    <message>
        <source>No architecture can be suggested: %1</source>
        <translation>无法推荐架构：%1</translation>
    </message>
    <message>
        <source>Choose the architecture that the weights were trained in.</source>
        <translation>请选择训练这些权重时所用的架构。</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::CauseBox</name>
    <message>
        <source>Apply the fix</source>
        <translation>应用修复</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ChartPlot</name>
    <message>
        <source>Bars are 95% intervals.</source>
        <translation>误差线表示 95% 区间。</translation>
    </message>
    <message>
        <source>%1: %2 at %3</source>
        <translation>%1：%3 处为 %2</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::CheckpointModel</name>
    <message>
        <source>Unreadable</source>
        <translation>无法读取</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>参数量</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>日期</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::CheckpointPanel</name>
    <message>
        <source>No checkpoints to show. Choose or drop a folder of training runs.</source>
        <translation>没有可显示的检查点。请选择或拖入存放训练结果的文件夹。</translation>
    </message>
    <message>
        <source>Go to the parent folder</source>
        <translation>转到上级文件夹</translation>
    </message>
    <message>
        <source>Choose the folder to browse</source>
        <translation>选择要浏览的文件夹</translation>
    </message>
    <message>
        <source>Browse the models downloaded from the Hugging Face hub</source>
        <translation>浏览从 Hugging Face Hub 下载的模型</translation>
    </message>
    <message>
        <source>The folder to browse</source>
        <translation>要浏览的文件夹</translation>
    </message>
    <message>
        <source>Type or paste a path, and press Enter</source>
        <translation>输入或粘贴路径，然后按 Enter</translation>
    </message>
    <message>
        <source>Filter by name, kind or metric</source>
        <translation>按名称、类型或指标筛选</translation>
    </message>
    <message>
        <source>Also searches the folders below</source>
        <translation>同时搜索子文件夹</translation>
    </message>
    <message>
        <source>Browse checkpoints</source>
        <translation>浏览检查点</translation>
    </message>
    <message>
        <source>Checkpoints</source>
        <translation>检查点</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ColumnEditor</name>
    <message>
        <source>Text column</source>
        <translation>文本列</translation>
    </message>
    <message>
        <source>Second text</source>
        <translation>第二段文本</translation>
    </message>
    <message>
        <source>Label column</source>
        <translation>标签列</translation>
    </message>
    <message>
        <source>Your label</source>
        <translation>你的标签</translation>
    </message>
    <message>
        <source>The model&apos;s class</source>
        <translation>模型的类别</translation>
    </message>
    <message>
        <source>Change it if the preview shows the wrong column</source>
        <translation>如果预览显示的列不对，请更改</translation>
    </message>
    <message>
        <source>The model&apos;s own</source>
        <translation>模型自带</translation>
    </message>
    <message>
        <source>The text that goes before each source of a translation, or none</source>
        <translation>加在每条待译原文之前的文本，或 none</translation>
    </message>
    <message>
        <source>Prefix</source>
        <translation>前缀</translation>
    </message>
    <message>
        <source>(none)</source>
        <translation>（无）</translation>
    </message>
    <message>
        <source>(leave out)</source>
        <translation>（忽略）</translation>
    </message>
    <message>
        <source>Choose the class that this label means</source>
        <translation>选择此标签对应的类别</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::CompareForm</name>
    <message>
        <source>The bundles were calibrated on some of these samples, which flatters them.</source>
        <translation>部分样本曾用于校准这些模型包，结果会偏乐观。</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>The first is the reference. Drop checkpoints, ONNX files or bundles here.</source>
        <translation>第一个为基准。可将检查点、ONNX 文件或模型包拖放到此处。</translation>
    </message>
    <message>
        <source>A folder of images, a table or a file of arrays</source>
        <translation>图像文件夹、表格或数组文件</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>样本</translation>
    </message>
    <message>
        <source>Every model is run on all of them. With labels, you get the accuracy too.</source>
        <translation>每个模型都会在全部样本上运行。如有标签，还会给出准确率。</translation>
    </message>
    <message>
        <source>Batch</source>
        <translation>批大小</translation>
    </message>
    <message>
        <source>Time 1 for a robot or one request at a time, and more for bulk work</source>
        <translation>机器人或逐个请求的场景用 1 计时，批量处理则用更大的值</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>线程数</translation>
    </message>
    <message>
        <source>Choose as many as the model will have where it is deployed</source>
        <translation>请与模型部署时可用的线程数保持一致</translation>
    </message>
    <message>
        <source>Time on</source>
        <translation>计时位置</translation>
    </message>
    <message>
        <source>&amp;Add</source>
        <translation>添加(&amp;A)</translation>
    </message>
    <message>
        <source>A Checkpoint, ONNX, GGUF or OpenVINO &amp;File…</source>
        <translation>检查点、ONNX、GGUF 或 OpenVINO 文件(&amp;F)…</translation>
    </message>
    <message>
        <source>Add models</source>
        <translation>添加模型</translation>
    </message>
    <message>
        <source>A &amp;Bundle or Model Folder…</source>
        <translation>模型包或模型文件夹(&amp;B)…</translation>
    </message>
    <message>
        <source>From the &amp;Hub…</source>
        <translation>从 Hub 添加(&amp;H)…</translation>
    </message>
    <message>
        <source>The model&apos;s name, such as timm/resnet18.a1_in1k</source>
        <translation>模型名称，例如 timm/resnet18.a1_in1k</translation>
    </message>
    <message>
        <source>Re&amp;move</source>
        <translation>移除(&amp;M)</translation>
    </message>
    <message>
        <source>Make &amp;Reference</source>
        <translation>设为基准(&amp;R)</translation>
    </message>
    <message>
        <source>Measure the others against the selected model</source>
        <translation>以所选模型为基准测量其他模型</translation>
    </message>
    <message>
        <source>Folder…</source>
        <translation>文件夹…</translation>
    </message>
    <message>
        <source>File…</source>
        <translation>文件…</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::CompareSession</name>
    <message>
        <source>Stopped.</source>
        <translation>已停止。</translation>
    </message>
    <message>
        <source>Compared. Every figure is measured on the file itself.</source>
        <translation>比较完成。所有数据均在文件本身上实测。</translation>
    </message>
    <message>
        <source>The report is in %1</source>
        <translation>报告已保存到 %1</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::CompareWindow</name>
    <message>
        <source>Notes</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>The main window is working, which would distort the times.</source>
        <translation>主窗口正在执行任务，会影响计时结果。</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>&amp;Overview</source>
        <translation>概览(&amp;O)</translation>
    </message>
    <message>
        <source>Mod&amp;ules</source>
        <translation>模块(&amp;U)</translation>
    </message>
    <message>
        <source>R&amp;ecipes</source>
        <translation>配方(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Time</source>
        <translation>耗时(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Samples</source>
        <translation>样本(&amp;S)</translation>
    </message>
    <message>
        <source>Tr&amp;y it</source>
        <translation>试一试(&amp;Y)</translation>
    </message>
    <message>
        <source>Add the float model and its bundles, choose samples, and press Compare.</source>
        <translation>添加浮点模型及其模型包，选择样本，然后点击“比较”。</translation>
    </message>
    <message>
        <source>Tr&amp;y a Prompt or a Clip</source>
        <translation>试用提示词或音频(&amp;Y)</translation>
    </message>
    <message>
        <source>For models that chat, translate or transcribe. It needs no samples.</source>
        <translation>适用于对话、翻译或转写模型，无需样本。</translation>
    </message>
    <message>
        <source>Comparing…</source>
        <translation>正在比较…</translation>
    </message>
    <message>
        <source>Sa&amp;ve Report…</source>
        <translation>保存报告(&amp;V)…</translation>
    </message>
    <message>
        <source>&amp;Compare</source>
        <translation>比较(&amp;C)</translation>
    </message>
    <message>
        <source>HTML and PDF are for people, and hold the worst samples; CSV and JSON are for programs</source>
        <translation>HTML 和 PDF 供人阅读，含最差样本；CSV 和 JSON 供程序使用</translation>
    </message>
    <message>
        <source>Run every model on the samples, then time and profile them</source>
        <translation>在样本上运行每个模型，然后计时并分析性能</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>概览</translation>
    </message>
    <message>
        <source>Recipes</source>
        <translation>配方</translation>
    </message>
    <message>
        <source>Where the time goes</source>
        <translation>耗时分布</translation>
    </message>
    <message>
        <source>Time by layer</source>
        <translation>各层耗时</translation>
    </message>
    <message>
        <source>Only ONNX files and float models can be profiled.</source>
        <translation>只能对 ONNX 文件和浮点模型做性能分析。</translation>
    </message>
    <message>
        <source>Why is it not faster?</source>
        <translation>为什么没有更快？</translation>
    </message>
    <message>
        <source>Save the report</source>
        <translation>保存报告</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::DataDialog</name>
    <message>
        <source>Samples</source>
        <translation>样本</translation>
    </message>
    <message>
        <source>If empty, some calibration samples are kept apart</source>
        <translation>若为空，则从校准样本中留出一部分</translation>
    </message>
    <message>
        <source>%1 A hundred typical samples are enough to calibrate; labels are needed only for accuracy.</source>
        <translation>%1一百个典型样本就足以校准；只有测量准确率才需要标签。</translation>
    </message>
    <message>
        <source>Calibration samples</source>
        <translation>校准样本</translation>
    </message>
    <message>
        <source>Inputs like those that the model will meet</source>
        <translation>与模型实际会遇到的相似的输入</translation>
    </message>
    <message>
        <source>Evaluation samples</source>
        <translation>评估样本</translation>
    </message>
    <message>
        <source>Other samples, with labels if you have them, to measure the accuracy on</source>
        <translation>用于测量准确率的另一批样本，如有标签请一并提供</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Reading</source>
        <translation>读取</translation>
    </message>
    <message>
        <source>Preprocessing</source>
        <translation>预处理</translation>
    </message>
    <message>
        <source>Calibration</source>
        <translation>校准</translation>
    </message>
    <message>
        <source>As for ImageNet</source>
        <translation>按 ImageNet 的方式</translation>
    </message>
    <message>
        <source>Set the steps…</source>
        <translation>设置步骤…</translation>
    </message>
    <message>
        <source>As for YOLO</source>
        <translation>按 YOLO 的方式</translation>
    </message>
    <message>
        <source>This model does not say how its photos were prepared in training.</source>
        <translation>此模型没有说明训练时照片是如何预处理的。</translation>
    </message>
    <message>
        <source>File…</source>
        <translation>文件…</translation>
    </message>
    <message>
        <source>Folder…</source>
        <translation>文件夹…</translation>
    </message>
    <message>
        <source>Samples (*.csv *.tsv *.parquet *.xlsx *.txt *.jsonl *.ndjson *.json *.conll *.bio *.iob *.iob2 *.npz *.npy *.safetensors)</source>
        <translation>样本 (*.csv *.tsv *.parquet *.xlsx *.txt *.jsonl *.ndjson *.json *.conll *.bio *.iob *.iob2 *.npz *.npy *.safetensors)</translation>
    </message>
    <message>
        <source>Folder of samples</source>
        <translation>样本文件夹</translation>
    </message>
    <message>
        <source>Keep apart, at least</source>
        <translation>至少留出</translation>
    </message>
    <message>
        <source>Raise it for narrower intervals, when there are no evaluation samples</source>
        <translation>没有评估样本时，调高可使区间更窄</translation>
    </message>
    <message>
        <source>% to evaluate on</source>
        <translation>% 用于评估</translation>
    </message>
    <message>
        <source>Shuffle with the seed</source>
        <translation>随机打乱的种子</translation>
    </message>
    <message>
        <source>Change it to see how much the choice of samples matters</source>
        <translation>更改它可查看样本选取的影响有多大</translation>
    </message>
    <message>
        <source>Tokens in a text, at most</source>
        <translation>每条文本最大 token 数</translation>
    </message>
    <message>
        <source>Set it as in production; longer texts are cut</source>
        <translation>请与生产环境保持一致；更长的文本会被截断</translation>
    </message>
    <message>
        <source>Batches, at most</source>
        <translation>最大批次数</translation>
    </message>
    <message>
        <source>Raise it if the accuracy curve has not settled by its last point</source>
        <translation>如果准确率曲线到最后一个点仍未稳定，请调高</translation>
    </message>
    <message>
        <source>Batch size</source>
        <translation>批大小</translation>
    </message>
    <message>
        <source>Lower it if memory is short</source>
        <translation>内存不足时请调低</translation>
    </message>
    <message>
        <source>Min-max: clips nothing</source>
        <translation>Min-max：不截断</translation>
    </message>
    <message>
        <source>Percentile: clips a fixed share</source>
        <translation>百分位：按固定比例截断</translation>
    </message>
    <message>
        <source>MSE: least squared error</source>
        <translation>MSE：平方误差最小</translation>
    </message>
    <message>
        <source>Cubic: spares strong activations</source>
        <translation>Cubic：保留较强的激活值</translation>
    </message>
    <message>
        <source>Output: least effect on the outputs</source>
        <translation>输出：对输出的影响最小</translation>
    </message>
    <message>
        <source>Try another if the histograms show that too much or too little is clipped</source>
        <translation>如果直方图显示截断过多或过少，请换一种</translation>
    </message>
    <message>
        <source>Lower it to clip more of the rare, large values</source>
        <translation>调低可截断更多罕见的大值</translation>
    </message>
    <message>
        <source>Observer</source>
        <translation>观测器</translation>
    </message>
    <message>
        <source>Percentile</source>
        <translation>百分位数</translation>
    </message>
    <message>
        <source>Choose samples to see them as the model will.</source>
        <translation>选择样本，即可查看它们输入模型时的样子。</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::DeviceBox</name>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>The machine on whose runtime the files are timed</source>
        <translation>在哪台机器的运行时上为文件计时</translation>
    </message>
    <message>
        <source>This machine</source>
        <translation>本机</translation>
    </message>
    <message>
        <source>Edit the devices…</source>
        <translation>编辑设备…</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::DevicesDialog</name>
    <message>
        <source>Devices</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>May get my samples</source>
        <translation>可接收我的样本</translation>
    </message>
    <message>
        <source>A device that may not get samples gets made-up inputs</source>
        <translation>不可接收样本的设备会收到合成的输入</translation>
    </message>
    <message>
        <source>The user, the port and the path of Python are optional. End it with ?provider=CUDA to choose an execution provider.</source>
        <translation>用户、端口和 Python 路径均可省略。在末尾加上 ?provider=CUDA 可选择执行提供程序。</translation>
    </message>
    <message>
        <source>&amp;Add</source>
        <translation>添加(&amp;A)</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>Re&amp;move</source>
        <translation>移除(&amp;M)</translation>
    </message>
    <message>
        <source>Bitpress verifies and times files on a device through your own ssh, which must log in without asking anything. The device needs Python and the runtime, and nothing is left on it.</source>
        <translation>Bitpress 通过你自己的 ssh 在设备上验证文件并计时，ssh 必须无需任何输入即可登录。设备需要 Python 和运行时，用后不会留下任何东西。</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ErrorBanner</name>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Open the setting</source>
        <translation>打开该设置</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ExportDialog</name>
    <message>
        <source>Replace what is there</source>
        <translation>替换现有内容</translation>
    </message>
    <message>
        <source>Measure it under torch.compile (takes a few minutes)</source>
        <translation>在 torch.compile 下测量（需要几分钟）</translation>
    </message>
    <message>
        <source>Keep a few of my samples in the bundle, to verify it with</source>
        <translation>在模型包中保留少量我的样本，用于验证</translation>
    </message>
    <message>
        <source>Only add the two ONNX files to the model&apos;s own folder</source>
        <translation>仅将两个 ONNX 文件添加到模型自身的文件夹</translation>
    </message>
    <message>
        <source>Export for %1</source>
        <translation>导出用于 %1</translation>
    </message>
    <message>
        <source>Without it, accuracy is simulated and speed is not measured</source>
        <translation>否则，准确率为模拟值，且不测量速度</translation>
    </message>
    <message>
        <source>Otherwise the bundle holds only made-up inputs</source>
        <translation>否则，模型包中只有合成输入</translation>
    </message>
    <message>
        <source> Hz</source>
        <translation> Hz</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>How often the model must answer; its worst latency is judged by it</source>
        <translation>模型必须达到的响应频率；据此评判其最差延迟</translation>
    </message>
    <message>
        <source>Put it in…</source>
        <translation>保存位置…</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Add to the &amp;Queue</source>
        <translation>加入队列(&amp;Q)</translation>
    </message>
    <message>
        <source>To set up several recipes first, and export them all from the Runs panel</source>
        <translation>可先设置多个配方，再从“运行”面板一并导出</translation>
    </message>
    <message>
        <source>Bundle folder</source>
        <translation>模型包文件夹</translation>
    </message>
    <message>
        <source>A new folder; its name is also the run&apos;s</source>
        <translation>一个新文件夹；其名称也用作运行的名称</translation>
    </message>
    <message>
        <source>The old bundle stays until the new one has been verified</source>
        <translation>新模型包通过验证前，旧的会一直保留</translation>
    </message>
    <message>
        <source>For a server that reads the model&apos;s folder</source>
        <translation>适用于读取模型文件夹的服务器</translation>
    </message>
    <message>
        <source>Time it on</source>
        <translation>计时位置</translation>
    </message>
    <message>
        <source>Control rate</source>
        <translation>控制频率</translation>
    </message>
    <message>
        <source>Put the bundle in</source>
        <translation>模型包保存位置</translation>
    </message>
    <message>
        <source>A run in the queue is going to write there.</source>
        <translation>队列中已有运行将写入该位置。</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::FactoryChooser</name>
    <message>
        <source>Your model&apos;s code</source>
        <translation>你的模型代码</translation>
    </message>
    <message>
        <source>Python files (*.py)</source>
        <translation>Python 文件 (*.py)</translation>
    </message>
    <message>
        <source>The function that returns the model and its example inputs. It will be run.</source>
        <translation>返回模型及其示例输入的函数。该函数将被运行。</translation>
    </message>
    <message>
        <source>Your metric</source>
        <translation>您的指标</translation>
    </message>
    <message>
        <source>The function that scores the outputs. It will be run.</source>
        <translation>用于评估输出的函数。它将被运行。</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::GoalBox</name>
    <message>
        <source>Custom</source>
        <translation>自定义</translation>
    </message>
    <message>
        <source>By scheme…</source>
        <translation>按方案…</translation>
    </message>
    <message>
        <source>What the export aims for</source>
        <translation>导出的目标</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::HistogramPlot</name>
    <message>
        <source>value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>count</source>
        <translation>数量</translation>
    </message>
    <message>
        <source>Values from %L1 to %L2: about %L3</source>
        <translation>%L1 到 %L2 之间的值：约 %L3 个</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::InspectorPanel</name>
    <message>
        <source>Layer</source>
        <translation>层</translation>
    </message>
    <message>
        <source>Select a layer to see its weights and activations.</source>
        <translation>选择一个层，查看其权重和激活值。</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1，%2</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>Select a tensor to see its values.</source>
        <translation>选择一个张量，查看其数值。</translation>
    </message>
    <message>
        <source>Mean %L1, deviation %L2</source>
        <translation>均值 %L1，标准差 %L2</translation>
    </message>
    <message>
        <source>Zeros: %L1</source>
        <translation>零值：%L1</translation>
    </message>
    <message>
        <source>NaN or infinite: %L1</source>
        <translation>NaN 或无穷大：%L1</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>from %L1 to %L2</source>
        <translation>%L1 到 %L2</translation>
    </message>
    <message>
        <source>%1, %2 parameters, %3</source>
        <translation>%1，%2 个参数，%3</translation>
    </message>
    <message>
        <source>Input %1: %2 %3</source>
        <translation>输入 %1：%2 %3</translation>
    </message>
    <message>
        <source>Weights %1</source>
        <translation>权重 %1</translation>
    </message>
    <message>
        <source>This layer has no stored float weight.</source>
        <translation>该层没有已存储的浮点权重。</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Calibrate to see the values and their clip range.</source>
        <translation>校准后可查看数值及其截断范围。</translation>
    </message>
    <message>
        <source>each channel is scaled to fit</source>
        <translation>各通道分别缩放以适配范围</translation>
    </message>
    <message>
        <source>has no fixed range</source>
        <translation>没有固定范围</translation>
    </message>
    <message>
        <source>keeps %L1 to %L2, clips %L3%</source>
        <translation>保留 %L1 到 %L2，截断 %L3%</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::LayerErrorPlot</name>
    <message>
        <source>error, percent</source>
        <translation>误差（%）</translation>
    </message>
    <message>
        <source>Error by layer</source>
        <translation>各层误差</translation>
    </message>
    <message>
        <source>Calibrate a model to see where its error comes from.</source>
        <translation>校准模型，即可查看其误差来源。</translation>
    </message>
    <message>
        <source>Error by layer, before tuning</source>
        <translation>各层误差（调优之前）</translation>
    </message>
    <message>
        <source>first to last; worst: %1</source>
        <translation>从首层到末层；最差：%1</translation>
    </message>
    <message>
        <source>%1
Error %2%, SQNR %3 dB</source>
        <translation>%1
误差 %2%，SQNR %3 dB</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::LearningPlot</name>
    <message>
        <source>Held-out loss</source>
        <translation>留出集损失</translation>
    </message>
    <message>
        <source>It appears here while the model learns.</source>
        <translation>模型学习时会显示在这里。</translation>
    </message>
    <message>
        <source>From %1 to %2, on samples that are not learned from</source>
        <translation>从 %1 到 %2，基于未用于学习的样本</translation>
    </message>
    <message>
        <source>percent of the learning</source>
        <translation>学习进度（百分比）</translation>
    </message>
    <message>
        <source>points, estimated</source>
        <translation>点数（估计）</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::LogPanel</name>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>Every stage, note and error appears here. Open a model to begin.</source>
        <translation>所有阶段、提示和错误都会显示在此。打开一个模型即可开始。</translation>
    </message>
    <message>
        <source>Warning: %1</source>
        <translation>警告：%1</translation>
    </message>
    <message>
        <source>Note: %1</source>
        <translation>提示：%1</translation>
    </message>
    <message>
        <source>Opened %1</source>
        <translation>已打开 %1</translation>
    </message>
    <message>
        <source>Stopped.</source>
        <translation>已停止。</translation>
    </message>
    <message>
        <source>Run %1: %2</source>
        <translation>运行 %1：%2</translation>
    </message>
    <message>
        <source>Error: %1 %2</source>
        <translation>错误：%1 %2</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::MainMenus</name>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;About Bitpress</source>
        <translation>关于 Bitpress(&amp;A)</translation>
    </message>
    <message>
        <source>Open a &amp;Checkpoint…</source>
        <translation>打开检查点(&amp;C)…</translation>
    </message>
    <message>
        <source>Open a Model Fol&amp;der or Bundle…</source>
        <translation>打开模型文件夹或模型包(&amp;D)…</translation>
    </message>
    <message>
        <source>Open from the &amp;Hub…</source>
        <translation>从 Hub 打开(&amp;H)…</translation>
    </message>
    <message>
        <source>Open the &amp;Example</source>
        <translation>打开示例(&amp;E)</translation>
    </message>
    <message>
        <source>Open a Model from &amp;Python Code…</source>
        <translation>从 Python 代码打开模型(&amp;P)…</translation>
    </message>
    <message>
        <source>&amp;Open a Project…</source>
        <translation>打开项目(&amp;O)…</translation>
    </message>
    <message>
        <source>Open &amp;Recent</source>
        <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Save the Project</source>
        <translation>保存项目(&amp;S)</translation>
    </message>
    <message>
        <source>Save the Project &amp;As…</source>
        <translation>项目另存为(&amp;A)…</translation>
    </message>
    <message>
        <source>Close the Pro&amp;ject</source>
        <translation>关闭项目(&amp;J)</translation>
    </message>
    <message>
        <source>Other &amp;Models of the Project</source>
        <translation>项目中的其他模型(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Load Recipe…</source>
        <translation>加载配方(&amp;L)…</translation>
    </message>
    <message>
        <source>Sa&amp;ve Recipe…</source>
        <translation>保存配方(&amp;V)…</translation>
    </message>
    <message>
        <source>P&amp;ython Interpreter…</source>
        <translation>Python 解释器(&amp;Y)…</translation>
    </message>
    <message>
        <source>&amp;Devices…</source>
        <translation>设备(&amp;D)…</translation>
    </message>
    <message>
        <source>Se&amp;ttings…</source>
        <translation>设置(&amp;T)…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>Nothing yet</source>
        <translation>暂无</translation>
    </message>
    <message>
        <source>Once there is a run, each model that you open joins it</source>
        <translation>有了运行之后，打开的每个模型都会加入项目</translation>
    </message>
    <message>
        <source>&amp;Take Out, with Its Runs</source>
        <translation>移出项目，连同其运行(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Undo the Change to the Recipe</source>
        <translation>撤销配方更改(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Redo</source>
        <translation>重做(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Compress</source>
        <translation>压缩(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Data…</source>
        <translation>数据(&amp;D)…</translation>
    </message>
    <message>
        <source>&amp;Calibrate</source>
        <translation>校准(&amp;C)</translation>
    </message>
    <message>
        <source>D&amp;iagnose</source>
        <translation>诊断(&amp;I)</translation>
    </message>
    <message>
        <source>&amp;Auto…</source>
        <translation>自动(&amp;A)…</translation>
    </message>
    <message>
        <source>&amp;Export…</source>
        <translation>导出(&amp;E)…</translation>
    </message>
    <message>
        <source>Co&amp;mpare…</source>
        <translation>比较(&amp;M)…</translation>
    </message>
    <message>
        <source>Rank the layers by the error that each causes, and say why</source>
        <translation>按各层造成的误差排序，并说明原因</translation>
    </message>
    <message>
        <source>Find the smallest or fastest model that keeps to a budget</source>
        <translation>查找满足预算的最小或最快模型</translation>
    </message>
    <message>
        <source>Choose the calibration and evaluation samples</source>
        <translation>选择校准样本和评估样本</translation>
    </message>
    <message>
        <source>Find the activations&apos; ranges, and plot the accuracy meanwhile</source>
        <translation>确定激活值的范围，同时绘制准确率曲线</translation>
    </message>
    <message>
        <source>Write, verify and measure a bundle</source>
        <translation>写入、验证并测量模型包</translation>
    </message>
    <message>
        <source>Measure the model, its runs and any other files side by side</source>
        <translation>并排测量模型、其各次运行及其他任意文件</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Panels</source>
        <translation>面板(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Reset the Layout</source>
        <translation>重置布局(&amp;R)</translation>
    </message>
    <message>
        <source>Go to %1</source>
        <translation>转到%1</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Save the project</source>
        <translation>保存项目</translation>
    </message>
    <message>
        <source>Open a project</source>
        <translation>打开项目</translation>
    </message>
    <message>
        <source>Projects (*.bitpress)</source>
        <translation>项目 (*.bitpress)</translation>
    </message>
    <message>
        <source>Open a model</source>
        <translation>打开模型</translation>
    </message>
    <message>
        <source>Checkpoints (*.pt2 *.safetensors *.index.json *.pt *.pth *.pth.tar *.bin *.ckpt *.onnx);;All files (*)</source>
        <translation>检查点 (*.pt2 *.safetensors *.index.json *.pt *.pth *.pth.tar *.bin *.ckpt *.onnx);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Open a model folder or a bundle</source>
        <translation>打开模型文件夹或模型包</translation>
    </message>
    <message>
        <source>Open from the Hugging Face hub</source>
        <translation>从 Hugging Face Hub 打开</translation>
    </message>
    <message>
        <source>The model&apos;s name, such as timm/resnet18.a1_in1k</source>
        <translation>模型名称，例如 timm/resnet18.a1_in1k</translation>
    </message>
    <message>
        <source>Recipes (%1)</source>
        <translation>配方 (%1)</translation>
    </message>
    <message>
        <source>Save the recipe</source>
        <translation>保存配方</translation>
    </message>
    <message>
        <source>Load a recipe</source>
        <translation>加载配方</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::MainWindow</name>
    <message>
        <source>Checkpoints</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>层</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>Close without saving the project?</source>
        <translation>不保存项目就关闭吗？</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ModulePanel</name>
    <message>
        <source>No module matches the filter.</source>
        <translation>没有符合筛选条件的模块。</translation>
    </message>
    <message>
        <source>Filter by path, type or scheme</source>
        <translation>按路径、类型或方案筛选</translation>
    </message>
    <message>
        <source>To find layers in a large model (Ctrl+F)</source>
        <translation>在大型模型中查找层（Ctrl+F）</translation>
    </message>
    <message>
        <source>Modules</source>
        <translation>模块</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ModuleTreeModel</name>
    <message>
        <source>↑ %1: %2</source>
        <translation>↑ %1：%2</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>float</source>
        <translation>浮点</translation>
    </message>
    <message>
        <source>%1, mixed</source>
        <translation>%1，混合</translation>
    </message>
    <message>
        <source>%1 × %2</source>
        <translation>%1 × %2</translation>
    </message>
    <message>
        <source>%1, ↑ %2 raised</source>
        <translation>%1，↑ %2 层已提升</translation>
    </message>
    <message>
        <source>%1, %2 skipped</source>
        <translation>%1，跳过 %2 个</translation>
    </message>
    <message>
        <source>(root)</source>
        <translation>（根）</translation>
    </message>
    <message>
        <source>%1%</source>
        <translation>%1%</translation>
    </message>
    <message>
        <source>Parameters: %L1</source>
        <translation>参数量：%L1</translation>
    </message>
    <message>
        <source>How far the output is from the float model&apos;s, with what earlier layers added. A group shows its worst layer.</source>
        <translation>输出与浮点模型的偏差，含前面各层的累积。分组显示其中最差的层。</translation>
    </message>
    <message>
        <source>How far the model&apos;s outputs move if this alone is compressed.</source>
        <translation>仅压缩此项时，模型输出的偏移程度。</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Scheme</source>
        <translation>方案</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>误差</translation>
    </message>
    <message>
        <source>Sensitivity</source>
        <translation>敏感度</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::MovedFilesDialog</name>
    <message>
        <source>Where did these go?</source>
        <translation>这些文件移到哪里了？</translation>
    </message>
    <message>
        <source>Find the &amp;File…</source>
        <translation>查找文件(&amp;F)…</translation>
    </message>
    <message>
        <source>Find the Fol&amp;der…</source>
        <translation>查找文件夹(&amp;D)…</translation>
    </message>
    <message>
        <source>Open &amp;Anyway</source>
        <translation>仍然打开(&amp;A)</translation>
    </message>
    <message>
        <source>The project names files that are no longer there. Find the selected one, and those that moved with it are found too.</source>
        <translation>项目引用的一些文件已不在原处。找到所选文件后，随它一起移动的文件也会一并找到。</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ParetoPlot</name>
    <message>
        <source>Candidates</source>
        <translation>候选</translation>
    </message>
    <message>
        <source>Each appears here as soon as it is measured.</source>
        <translation>每个候选测量完毕后会立即显示在此。</translation>
    </message>
    <message>
        <source>On %L1 samples. Click one to take its recipe.</source>
        <translation>基于 %L1 个样本。点击一个候选以采用其配方。</translation>
    </message>
    <message>
        <source>time, percent of the float model&apos;s</source>
        <translation>耗时（占浮点模型的百分比）</translation>
    </message>
    <message>
        <source>size, MB</source>
        <translation>大小（MB）</translation>
    </message>
    <message>
        <source>budget</source>
        <translation>预算</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::Plot</name>
    <message>
        <source>Plot</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Zoom &amp;In</source>
        <translation>放大(&amp;I)</translation>
    </message>
    <message>
        <source>Zoom &amp;Out</source>
        <translation>缩小(&amp;O)</translation>
    </message>
    <message>
        <source>Show &amp;All</source>
        <translation>显示全部(&amp;A)</translation>
    </message>
    <message>
        <source>Export as P&amp;NG…</source>
        <translation>导出为 PNG(&amp;N)…</translation>
    </message>
    <message>
        <source>Export as P&amp;DF…</source>
        <translation>导出为 PDF(&amp;D)…</translation>
    </message>
    <message>
        <source>Export the plot</source>
        <translation>导出图表</translation>
    </message>
    <message>
        <source>%1 cannot be written, or is not a plot and so is never replaced. Choose another name.</source>
        <translation>无法写入 %1，或者它不是图表，因此绝不会被替换。请换一个名称。</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::PolicyBar</name>
    <message>
        <source>Build the policy</source>
        <translation>构建策略</translation>
    </message>
    <message>
        <source>Checkpoint</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>Which of the run&apos;s checkpoints to build</source>
        <translation>要构建该运行的哪个检查点</translation>
    </message>
    <message>
        <source>Observes</source>
        <translation>观测</translation>
    </message>
    <message>
        <source>Acts</source>
        <translation>动作</translation>
    </message>
    <message>
        <source>Needs a Python that has %1: File &gt; Python Interpreter</source>
        <translation>需要装有 %1 的 Python：文件 &gt; Python 解释器</translation>
    </message>
    <message>
        <source>%1, by %2</source>
        <translation>%1，采用 %2</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::PreprocessingEditor</name>
    <message>
        <source>Height, or the shorter side</source>
        <translation>高度或短边</translation>
    </message>
    <message>
        <source>Width</source>
        <translation>宽度</translation>
    </message>
    <message>
        <source>Centre</source>
        <translation>中心</translation>
    </message>
    <message>
        <source>Height</source>
        <translation>高度</translation>
    </message>
    <message>
        <source>Blue first (BGR)</source>
        <translation>蓝色在前（BGR）</translation>
    </message>
    <message>
        <source>Shorter side</source>
        <translation>短边</translation>
    </message>
    <message>
        <source>Height, width</source>
        <translation>高度、宽度</translation>
    </message>
    <message>
        <source>Not at all</source>
        <translation>不缩放</translation>
    </message>
    <message>
        <source>Letterbox</source>
        <translation>等比缩放并填边</translation>
    </message>
    <message>
        <source>Nearest</source>
        <translation>最近邻</translation>
    </message>
    <message>
        <source>Bilinear</source>
        <translation>双线性</translation>
    </message>
    <message>
        <source>Bicubic</source>
        <translation>双三次</translation>
    </message>
    <message>
        <source>Lanczos</source>
        <translation>Lanczos</translation>
    </message>
    <message>
        <source>0 to 1</source>
        <translation>0 到 1</translation>
    </message>
    <message>
        <source>0 to 255</source>
        <translation>0 到 255</translation>
    </message>
    <message>
        <source>One number, or one for each channel</source>
        <translation>一个数，或每个通道各一个</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>重置</translation>
    </message>
    <message>
        <source>Resize</source>
        <translation>缩放</translation>
    </message>
    <message>
        <source>Set it as in training</source>
        <translation>请与训练时保持一致</translation>
    </message>
    <message>
        <source>For a model that was trained on images read with OpenCV</source>
        <translation>适用于以 OpenCV 读取的图像训练的模型</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>插值</translation>
    </message>
    <message>
        <source>Crop</source>
        <translation>裁剪</translation>
    </message>
    <message>
        <source>Pixels</source>
        <translation>像素值</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>均值</translation>
    </message>
    <message>
        <source>Deviation</source>
        <translation>标准差</translation>
    </message>
    <message>
        <source>0 to %L1</source>
        <translation>0 到 %L1</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ProgressLine</name>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Stop Learning</source>
        <translation>停止学习</translation>
    </message>
    <message>
        <source>Goes on with the best so far. Press again to stop the whole job.</source>
        <translation>使用目前最好的结果继续。再按一次可停止整个任务。</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ProgressStrip</name>
    <message>
        <source>Stopped.</source>
        <translation>已停止。</translation>
    </message>
    <message>
        <source>Open a model to begin.</source>
        <translation>打开一个模型即可开始。</translation>
    </message>
    <message>
        <source>Select a tensor to see its values.</source>
        <translation>选择一个张量，查看其数值。</translation>
    </message>
    <message>
        <source>This is a finished bundle. To change it, open the model that it was made from.</source>
        <translation>这是已完成的模型包。如需更改，请打开生成它所用的模型。</translation>
    </message>
    <message>
        <source>The bundle is in %1</source>
        <translation>模型包已保存到 %1</translation>
    </message>
    <message>
        <source>This recipe comes from the search. Export writes it.</source>
        <translation>此配方来自搜索。点击“导出”即可写出。</translation>
    </message>
    <message>
        <source>Calibrated. Change the ticks to see their effect, or export.</source>
        <translation>校准完成。可更改勾选以查看效果，或直接导出。</translation>
    </message>
    <message>
        <source>This needs no calibration. Export, or calibrate to see the accuracy first.</source>
        <translation>无需校准。可直接导出，或先校准以查看准确率。</translation>
    </message>
    <message>
        <source>Tick the modules to quantize, then calibrate.</source>
        <translation>勾选要量化的模块，然后校准。</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::PythonDialog</name>
    <message>
        <source>To install the rest:</source>
        <translation>安装其余部分：</translation>
    </message>
    <message>
        <source>Python interpreter</source>
        <translation>Python 解释器</translation>
    </message>
    <message>
        <source>Python builds a model from its code once, and tokenizes text. Choose the interpreter, or the environment&apos;s folder, that has your code&apos;s packages.</source>
        <translation>Python 用于从代码构建模型（仅需一次）以及文本分词。请选择装有你的代码所需软件包的解释器或环境文件夹。</translation>
    </message>
    <message>
        <source>The one that came with Bitpress</source>
        <translation>Bitpress 自带的解释器</translation>
    </message>
    <message>
        <source>Ability</source>
        <translation>功能</translation>
    </message>
    <message>
        <source>Available</source>
        <translation>是否可用</translation>
    </message>
    <message>
        <source>Copy it into a terminal</source>
        <translation>请复制到终端中运行</translation>
    </message>
    <message>
        <source>Change it if a model needs packages of your own</source>
        <translation>如果模型需要你自己的软件包，请更改</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>It gets an environment of its own; closing this dialog stops that.</source>
        <translation>它会获得独立的环境；关闭此对话框将中止安装。</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>no: %1</source>
        <translation>否：%1</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::RankingPlot</name>
    <message>
        <source>error, percent</source>
        <translation>误差（%）</translation>
    </message>
    <message>
        <source>Which layer hurts</source>
        <translation>哪些层影响最大</translation>
    </message>
    <message>
        <source>Diagnose a model to rank its layers.</source>
        <translation>诊断模型，即可查看各层排名。</translation>
    </message>
    <message>
        <source>weights</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>activations</source>
        <translation>激活值</translation>
    </message>
    <message>
        <source>worst: %1</source>
        <translation>最差：%1</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ReadingChoices</name>
    <message>
        <source>What the outputs mean, which decides how the model is scored</source>
        <translation>输出的含义，它决定如何为模型评分</translation>
    </message>
    <message>
        <source>The model&apos;s own</source>
        <translation>模型自带</translation>
    </message>
    <message>
        <source>Task</source>
        <translation>任务</translation>
    </message>
    <message>
        <source>Browse</source>
        <translation>浏览</translation>
    </message>
    <message>
        <source>None, or file.py:function</source>
        <translation>无，或 file.py:function</translation>
    </message>
    <message>
        <source>Your metric</source>
        <translation>您的指标</translation>
    </message>
    <message>
        <source>A Python function that scores the outputs. It is run with your rights.</source>
        <translation>用于评估输出的 Python 函数。它会以您的权限运行。</translation>
    </message>
    <message>
        <source>Beside the COCO file</source>
        <translation>在 COCO 文件旁</translation>
    </message>
    <message>
        <source>Photos</source>
        <translation>照片</translation>
    </message>
    <message>
        <source>The folder that holds the photos of the COCO file</source>
        <translation>存放该 COCO 文件照片的文件夹</translation>
    </message>
    <message>
        <source>Change it if the file was not saved as UTF-8</source>
        <translation>如果文件不是以 UTF-8 保存的，请更改此项</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>编码</translation>
    </message>
    <message>
        <source>Count from 0</source>
        <translation>从 0 开始计数</translation>
    </message>
    <message>
        <source>Count from 1</source>
        <translation>从 1 开始计数</translation>
    </message>
    <message>
        <source>Sorted as text (ImageFolder)</source>
        <translation>按文本排序 (ImageFolder)</translation>
    </message>
    <message>
        <source>Are the classes&apos; names</source>
        <translation>即类别的名称</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Set it as in training</source>
        <translation>请与训练时保持一致</translation>
    </message>
    <message>
        <source>The labels</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>All, in the table&apos;s order</source>
        <translation>全部，按表格顺序</translation>
    </message>
    <message>
        <source>The titles of the model&apos;s inputs in its order, with commas between</source>
        <translation>按模型顺序排列的输入标题，以逗号分隔</translation>
    </message>
    <message>
        <source>Value columns</source>
        <translation>数值列</translation>
    </message>
    <message>
        <source>Ask if they are dark</source>
        <translation>图像偏暗时询问</translation>
    </message>
    <message>
        <source>White takes %1 bits</source>
        <translation>白色为 %1 位</translation>
    </message>
    <message>
        <source>Set it as the camera has it</source>
        <translation>请与相机保持一致</translation>
    </message>
    <message>
        <source>16-bit images</source>
        <translation>16 位图像</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::RecipeBar</name>
    <message>
        <source>no limit</source>
        <translation>不限</translation>
    </message>
    <message>
        <source> points</source>
        <translation> 个百分点</translation>
    </message>
    <message>
        <source>The most accuracy that the export may lose: points of the task&apos;s metric, or percent of perplexity or action error. Step below zero for no limit.</source>
        <translation>导出最多可损失的准确率：任务指标的百分点，或困惑度、动作误差的百分比。调到零以下即为不限。</translation>
    </message>
    <message>
        <source>Where the exported model will run</source>
        <translation>导出的模型将在何处运行</translation>
    </message>
    <message>
        <source>Runs on</source>
        <translation>运行于</translation>
    </message>
    <message>
        <source>Goal</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>May lose</source>
        <translation>允许损失</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::RepairMenu</name>
    <message>
        <source>&amp;Repairs</source>
        <translation>修复(&amp;R)</translation>
    </message>
    <message>
        <source>%1 (slow)</source>
        <translation>%1（慢）</translation>
    </message>
    <message>
        <source>Tune to the budget</source>
        <translation>按预算调优</translation>
    </message>
    <message>
        <source>Lets the export add repairs, and raise the layers that hurt</source>
        <translation>允许导出时添加修复，并提升影响大的层</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ResultsPanel</name>
    <message>
        <source>Plots</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Accuracy</source>
        <translation>准确率</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Learning</source>
        <translation>学习</translation>
    </message>
    <message>
        <source>Actions</source>
        <translation>动作</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>层</translation>
    </message>
    <message>
        <source>Sensitivity</source>
        <translation>敏感度</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::RowCopying</name>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>Copy &amp;All</source>
        <translation>全部复制(&amp;A)</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::RunsPanel</name>
    <message>
        <source>Runs</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Start the Queue</source>
        <translation>启动队列</translation>
    </message>
    <message>
        <source>Every export appears here with its results. Export several recipes, then press Compare.</source>
        <translation>每次导出及其结果都会显示在此。导出多个配方后，点击“比较”。</translation>
    </message>
    <message>
        <source>Export the waiting runs, one after another</source>
        <translation>依次导出等待中的运行</translation>
    </message>
    <message>
        <source>Take Its Settings</source>
        <translation>采用其设置</translation>
    </message>
    <message>
        <source>Put its recipe and samples back, and show its results</source>
        <translation>恢复其配方和样本，并显示其结果</translation>
    </message>
    <message>
        <source>Show in Folder</source>
        <translation>在文件夹中显示</translation>
    </message>
    <message>
        <source>Open its bundle in the file manager</source>
        <translation>在文件管理器中打开其模型包</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>重命名…</translation>
    </message>
    <message>
        <source>Only the run; its folder keeps its name</source>
        <translation>仅重命名运行；其文件夹名称不变</translation>
    </message>
    <message>
        <source>Repeat</source>
        <translation>重复</translation>
    </message>
    <message>
        <source>Export it again, into a new folder</source>
        <translation>再次导出到新文件夹</translation>
    </message>
    <message>
        <source>Copy as Command Line</source>
        <translation>复制为命令行</translation>
    </message>
    <message>
        <source>A command that writes the same model file, byte for byte</source>
        <translation>可写出逐字节相同的模型文件的命令</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Take it out of the project; its bundle stays on the disk</source>
        <translation>将其从项目中移除；其模型包仍保留在磁盘上</translation>
    </message>
    <message>
        <source>Rename the run</source>
        <translation>重命名运行</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::SampleBrowser</name>
    <message>
        <source>Try a &amp;photo, or drop one here…</source>
        <translation>选一张照片试试，或拖放到此处(&amp;P)…</translation>
    </message>
    <message>
        <source>Answers</source>
        <translation>答案</translation>
    </message>
    <message>
        <source>The worst disagreement comes first.</source>
        <translation>分歧最大的排在最前。</translation>
    </message>
    <message>
        <source>Type a sentence and press Enter</source>
        <translation>输入一句话，然后按 Enter</translation>
    </message>
    <message>
        <source>Every model answers it</source>
        <translation>每个模型都会给出答案</translation>
    </message>
    <message>
        <source>Try a sample</source>
        <translation>试用一个样本</translation>
    </message>
    <message>
        <source>Try a cli&amp;p, or drop one here…</source>
        <translation>试用一段音频，或将其拖到此处(&amp;P)…</translation>
    </message>
    <message>
        <source>Dimension</source>
        <translation>维度</translation>
    </message>
    <message>
        <source>Which part of the action to plot</source>
        <translation>要绘制动作的哪个部分</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::SampleGallery</name>
    <message>
        <source>Samples</source>
        <translation>样本</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>These samples cannot be used yet</source>
        <translation>这些样本暂时无法使用</translation>
    </message>
    <message>
        <source>%L1 to calibrate on, %L2 to evaluate on. The model sees:</source>
        <translation>%L1 个用于校准，%L2 个用于评估。模型看到的是：</translation>
    </message>
    <message>
        <source>%1
→ %2</source>
        <translation>%1
→ %2</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::SearchDialog</name>
    <message>
        <source>Also try removing channels</source>
        <translation>同时尝试移除通道</translation>
    </message>
    <message>
        <source>Find the best model for a budget</source>
        <translation>查找预算内的最佳模型</translation>
    </message>
    <message>
        <source>the smallest model</source>
        <translation>最小的模型</translation>
    </message>
    <message>
        <source>the fastest model</source>
        <translation>最快的模型</translation>
    </message>
    <message>
        <source>the most accurate model</source>
        <translation>最准确的模型</translation>
    </message>
    <message>
        <source> points</source>
        <translation> 个百分点</translation>
    </message>
    <message>
        <source> MB</source>
        <translation> MB</translation>
    </message>
    <message>
        <source>Prunes by importance, which takes the time budget once more</source>
        <translation>按重要性剪枝，这会再用掉一次时间预算</translation>
    </message>
    <message>
        <source>Smallest for downloads and memory, fastest for latency, most accurate for a fixed room</source>
        <translation>看重下载量和内存选最小，看重延迟选最快，空间固定选最准确</translation>
    </message>
    <message>
        <source>Below one point, it takes thousands of samples to tell</source>
        <translation>低于一个百分点时，需要数千个样本才能分辨</translation>
    </message>
    <message>
        <source>Of the model&apos;s file</source>
        <translation>指模型文件的大小</translation>
    </message>
    <message>
        <source>Each ticked layer gets float, int8 or int4. Points are of the task&apos;s main metric, or percent for perplexity and action error; without labels they are estimated. Half of the evaluation samples are kept back to confirm the winner. Stop keeps the best so far.</source>
        <translation>每个勾选的层会采用浮点、int8 或 int4。百分点针对任务的主要指标，困惑度和动作误差则为百分比；没有标签时为估计值。一半的评估样本留作确认优胜者之用。停止时保留目前最好的结果。</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Find</source>
        <translation>查找</translation>
    </message>
    <message>
        <source>on</source>
        <translation>运行于</translation>
    </message>
    <message>
        <source>that loses at most</source>
        <translation>损失不超过</translation>
    </message>
    <message>
        <source>that takes at most</source>
        <translation>大小不超过</translation>
    </message>
    <message>
        <source>Learn for up to</source>
        <translation>最长学习时间</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::SettingsDialog</name>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Choose one if your desktop does not tell programs which it uses</source>
        <translation>如果桌面环境不向程序告知所用主题，请手动选择</translation>
    </message>
    <message>
        <source>Also sets how numbers are shown. Bundles, projects, CSV and JSON never change with it.</source>
        <translation>同时决定数字的显示格式。模型包、项目、CSV 和 JSON 不受其影响。</translation>
    </message>
    <message>
        <source>One for each core</source>
        <translation>每个核心一个</translation>
    </message>
    <message>
        <source>Lower it to leave cores for other work</source>
        <translation>调低可为其他任务留出核心</translation>
    </message>
    <message>
        <source>The language and the threads change when Bitpress next starts. German and Chinese are model-translated.</source>
        <translation>语言和线程数将在 Bitpress 下次启动时生效。德语和中文由模型翻译。</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>主题(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Language</source>
        <translation>语言(&amp;L)</translation>
    </message>
    <message>
        <source>Th&amp;reads</source>
        <translation>线程数(&amp;R)</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::StartPage</name>
    <message>
        <source>Recent</source>
        <translation>最近打开</translation>
    </message>
    <message>
        <source>Make a trained model smaller and faster</source>
        <translation>让训练好的模型更小、更快</translation>
    </message>
    <message>
        <source>Open a model, calibrate it on your samples while its accuracy is plotted, and export a verified bundle.</source>
        <translation>打开模型，用你的样本校准并实时查看准确率曲线，然后导出经过验证的模型包。</translation>
    </message>
    <message>
        <source>Open a checkpoint…</source>
        <translation>打开检查点…</translation>
    </message>
    <message>
        <source>Open a model folder…</source>
        <translation>打开模型文件夹…</translation>
    </message>
    <message>
        <source>A timm or Hugging Face model, a training run, or a bundle</source>
        <translation>timm 或 Hugging Face 模型、训练运行或模型包</translation>
    </message>
    <message>
        <source>Try the example</source>
        <translation>试用示例</translation>
    </message>
    <message>
        <source>A small clothing classifier with its samples; needs no network</source>
        <translation>一个附带样本的小型服装分类器；无需联网</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>A Hugging Face name: timm/resnet18.a1_in1k</source>
        <translation>Hugging Face 名称：timm/resnet18.a1_in1k</translation>
    </message>
    <message>
        <source>Hugging Face name</source>
        <translation>Hugging Face 名称</translation>
    </message>
    <message>
        <source>For a model that is not on this computer yet</source>
        <translation>用于本机上还没有的模型</translation>
    </message>
    <message>
        <source>Fetch</source>
        <translation>获取</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::SummaryPanel</name>
    <message>
        <source>Summary</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>Simulated: %1</source>
        <translation>模拟结果：%1</translation>
    </message>
    <message>
        <source>Within the budget so far</source>
        <translation>目前在预算之内</translation>
    </message>
    <message>
        <source>Over the budget so far: Export will tune it</source>
        <translation>目前超出预算：导出时将进行调优</translation>
    </message>
    <message>
        <source>Over the budget: Export would refuse it</source>
        <translation>超出预算：导出将被拒绝</translation>
    </message>
    <message>
        <source>%1 → %2</source>
        <translation>%1 → %2</translation>
    </message>
    <message>
        <source>%1, %2× faster</source>
        <translation>%1，加速 %2×</translation>
    </message>
    <message>
        <source>%1, %2× slower</source>
        <translation>%1，耗时增至 %2×</translation>
    </message>
    <message>
        <source>Measured on the exported file</source>
        <translation>在导出的文件上实测</translation>
    </message>
    <message>
        <source>Show in Folder</source>
        <translation>在文件夹中显示</translation>
    </message>
    <message>
        <source>Within the budget.</source>
        <translation>在预算之内。</translation>
    </message>
    <message>
        <source>Not within the budget.</source>
        <translation>超出预算。</translation>
    </message>
    <message>
        <source>The best that the search has found.</source>
        <translation>搜索找到的最佳结果。</translation>
    </message>
    <message>
        <source>Weights only. Nothing in the file has been run.</source>
        <translation>仅含权重。未运行文件中的任何内容。</translation>
    </message>
    <message>
        <source>%1 → about %2</source>
        <translation>%1 → 约 %2</translation>
    </message>
    <message>
        <source>Estimated. Export to measure size, speed and accuracy on the real file.</source>
        <translation>此为估算值。导出后可在实际文件上测量大小、速度和准确率。</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::TargetEditor</name>
    <message>
        <source>Several schemes</source>
        <translation>多种方案</translation>
    </message>
    <message>
        <source>The scheme of the selected module and everything below it</source>
        <translation>所选模块及其下所有内容的方案</translation>
    </message>
    <message>
        <source>Several prunings</source>
        <translation>多种剪枝</translation>
    </message>
    <message>
        <source>Pruning by importance removes a share of the multiplications, and learns from the samples to make up for it. The other methods cost much accuracy.</source>
        <translation>按重要性剪枝会移除一定比例的乘法，并从样本中学习以弥补损失。其他方法会损失很多准确率。</translation>
    </message>
    <message>
        <source>No pruning</source>
        <translation>不剪枝</translation>
    </message>
    <message>
        <source>Prune inner channels</source>
        <translation>对内部通道剪枝</translation>
    </message>
    <message>
        <source>Prune by importance</source>
        <translation>按重要性剪枝</translation>
    </message>
    <message>
        <source>Prune all channels</source>
        <translation>对所有通道剪枝</translation>
    </message>
    <message>
        <source>Zero small weights</source>
        <translation>将小权重置零</translation>
    </message>
    <message>
        <source>2:4 sparsity</source>
        <translation>2:4 稀疏</translation>
    </message>
    <message>
        <source>%</source>
        <translation>%</translation>
    </message>
    <message>
        <source>Scheme</source>
        <translation>方案</translation>
    </message>
    <message>
        <source>Pruning</source>
        <translation>剪枝</translation>
    </message>
    <message>
        <source>Share to prune</source>
        <translation>剪枝比例</translation>
    </message>
    <message>
        <source>Begin with little, and watch the accuracy</source>
        <translation>从小比例开始，并留意准确率</translation>
    </message>
    <message>
        <source>Schemes</source>
        <translation>方案</translation>
    </message>
    <message>
        <source>Choose the scheme and the pruning of the selected module yourself</source>
        <translation>自行选择所选模块的方案和剪枝</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::TimeBudgetBox</name>
    <message>
        <source> min</source>
        <translation> 分钟</translation>
    </message>
    <message>
        <source>Time budget</source>
        <translation>时间预算</translation>
    </message>
    <message>
        <source>The most time that learning from the float model may take. Calibration and verification come on top. 0 switches learning off.</source>
        <translation>向浮点模型学习最多可用的时间。校准和验证另计。0 表示不学习。</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::TryTab</name>
    <message>
        <source>Every model in the list answers, and the answers appear side by side.</source>
        <translation>列表中的每个模型都会回答，答案并排显示。</translation>
    </message>
    <message>
        <source>A tinted token is not the one that the reference would write there. The stronger the tint, the less likely the reference finds it.</source>
        <translation>着色的 token 不是基准在该处会写的 token。颜色越深，基准认为它越不可能。</translation>
    </message>
    <message>
        <source>Se&amp;nd</source>
        <translation>发送(&amp;N)</translation>
    </message>
    <message>
        <source>Try a cli&amp;p, or drop one here…</source>
        <translation>选择音频，或拖放到此处(&amp;P)…</translation>
    </message>
    <message>
        <source>Ne&amp;w Chat</source>
        <translation>新对话(&amp;W)</translation>
    </message>
    <message>
        <source>Type a prompt and press Enter</source>
        <translation>输入提示词并按 Enter</translation>
    </message>
    <message>
        <source>Every model answers it</source>
        <translation>每个模型都会回答</translation>
    </message>
    <message>
        <source>Let the models forget what has been said</source>
        <translation>让模型忘记之前的对话</translation>
    </message>
    <message>
        <source>Try a sample</source>
        <translation>试用样本</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::TwinTrees</name>
    <message>
        <source>Only the &amp;differences</source>
        <translation>仅显示差异(&amp;D)</translation>
    </message>
    <message>
        <source>For two recipes that differ in a few layers</source>
        <translation>适用于只有少数层不同的两个配方</translation>
    </message>
    <message>
        <source>Left model</source>
        <translation>左侧模型</translation>
    </message>
    <message>
        <source>Right model</source>
        <translation>右侧模型</translation>
    </message>
    <message>
        <source>Choose two bundles to see what their recipes change</source>
        <translation>选择两个模型包，查看其配方带来的变化</translation>
    </message>
    <message>
        <source>Green is less than on the left, and red is more.</source>
        <translation>绿色表示小于左侧，红色表示大于左侧。</translation>
    </message>
    <message>
        <source>No module differs.</source>
        <translation>所有模块均相同。</translation>
    </message>
</context>
<context>
    <name>main</name>
    <message>
        <source>A model, a bundle or a project to open</source>
        <translation>要打开的模型、模型包或项目</translation>
    </message>
</context>
</TS>
