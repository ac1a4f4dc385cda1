<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="de" sourcelanguage="en">
<context>
    <name></name>
    <message id="float">
        <source></source>
        <translation>Float</translation>
    </message>
    <message id="%1 weights">
        <source></source>
        <translation>%1-Gewichte</translation>
    </message>
    <message id="%1 (%2%)">
        <source></source>
        <translation>%1 (%2%)</translation>
    </message>
    <message id="off the reference by %1 on average">
        <source></source>
        <translation>weicht im Mittel um %1 von der Referenz ab</translation>
    </message>
    <message id="percent more perplexity (estimated from the KL divergence)">
        <source></source>
        <translation>Prozent mehr Perplexität (geschätzt aus der KL-Divergenz)</translation>
    </message>
    <message id="Language model">
        <source></source>
        <translation>Sprachmodell</translation>
    </message>
    <message id="%1 of %2 likeliest next tokens are the reference&apos;s">
        <source></source>
        <translation>%1 von %2 wahrscheinlichsten nächsten Tokens stimmen mit der Referenz überein</translation>
    </message>
    <message id="points of top-1 lost">
        <source></source>
        <translation>Punkte Top-1 verloren</translation>
    </message>
    <message id="points of accuracy lost">
        <source></source>
        <translation>Punkte Genauigkeit verloren</translation>
    </message>
    <message id="percent more perplexity">
        <source></source>
        <translation>Prozent mehr Perplexität</translation>
    </message>
    <message id="percent more action error">
        <source></source>
        <translation>Prozent mehr Aktionsfehler</translation>
    </message>
    <message id="points of accuracy lost (estimated)">
        <source></source>
        <translation>Punkte Genauigkeit verloren (geschätzt)</translation>
    </message>
    <message id="Spearman">
        <source></source>
        <translation>Spearman</translation>
    </message>
    <message id="points of Spearman correlation lost">
        <source></source>
        <translation>Punkte Spearman-Korrelation verloren</translation>
    </message>
    <message id="Mean cosine">
        <source></source>
        <translation>Mittlerer Kosinus</translation>
    </message>
    <message id="Same neighbours">
        <source></source>
        <translation>Gleiche Nachbarn</translation>
    </message>
    <message id="%1 of the ten nearest neighbours are the same">
        <source></source>
        <translation>%1 der zehn nächsten Nachbarn sind gleich</translation>
    </message>
    <message id="points of embedding error">
        <source></source>
        <translation>Punkte Embedding-Fehler</translation>
    </message>
    <message id="Embedding">
        <source></source>
        <translation>Embedding</translation>
    </message>
    <message id="a cosine of %1 with the reference">
        <source></source>
        <translation>ein Kosinus von %1 zur Referenz</translation>
    </message>
    <message id="points lost in %1">
        <source></source>
        <translation>Punkte bei %1 verloren</translation>
    </message>
    <message id="percent lost in %1">
        <source></source>
        <translation>Prozent bei %1 verloren</translation>
    </message>
    <message id="points of output error">
        <source></source>
        <translation>Punkte Ausgabefehler</translation>
    </message>
    <message id="%1 (%2 to %3) %4">
        <source></source>
        <translation>%1 (%2 bis %3) %4</translation>
    </message>
    <message id="Its weights are a fixed table, such as a filter bank, which no training has made robust to noise.">
        <source></source>
        <translation>Die Gewichte sind eine feste Tabelle, etwa eine Filterbank, die kein Training gegen Rauschen robust gemacht hat.</translation>
    </message>
    <message id="The outputs react strongly to its rounded activations.">
        <source></source>
        <translation>Die Ausgaben reagieren stark auf die gerundeten Aktivierungen dieser Schicht.</translation>
    </message>
    <message id="Switch on: %1">
        <source></source>
        <translation>Einschalten: %1</translation>
    </message>
    <message id="Leave it in float">
        <source></source>
        <translation>In Float belassen</translation>
    </message>
    <message id="Compress only its weights">
        <source></source>
        <translation>Nur die Gewichte komprimieren</translation>
    </message>
    <message id="Give it int8 weights">
        <source></source>
        <translation>int8-Gewichte verwenden</translation>
    </message>
    <message id="Give it %1">
        <source></source>
        <translation>%1 verwenden</translation>
    </message>
    <message id="Most of its error comes from rounding its weights.">
        <source></source>
        <translation>Der Fehler entsteht vor allem durch das Runden der Gewichte.</translation>
    </message>
    <message id="Its input holds the constant %1, as a mask does, and no range suits both that and the other values.">
        <source></source>
        <translation>Die Eingabe enthält die Konstante %1, etwa als Maske, und kein Wertebereich passt zugleich zu ihr und zu den übrigen Werten.</translation>
    </message>
    <message id="Keep the whole range (minmax)">
        <source></source>
        <translation>Ganzen Wertebereich behalten (minmax)</translation>
    </message>
    <message id="Clip less (cubic)">
        <source></source>
        <translation>Weniger kappen (cubic)</translation>
    </message>
    <message id="Most of its error comes from clipping its largest activations.">
        <source></source>
        <translation>Der Fehler entsteht vor allem durch das Kappen der größten Aktivierungen.</translation>
    </message>
    <message id="Its range rests on %1 samples, and has not settled." numerus="yes">
        <source></source>
        <translation>
            <numerusform>Der Wertebereich beruht auf %1 Beispiel und ist noch nicht stabil.</numerusform>
            <numerusform>Der Wertebereich beruht auf %1 Beispielen und ist noch nicht stabil.</numerusform>
        </translation>
    </message>
    <message id="Calibrate on more samples">
        <source></source>
        <translation>Mit mehr Beispielen kalibrieren</translation>
    </message>
    <message id="Input">
        <source></source>
        <translation>Eingabe</translation>
    </message>
    <message id="Output">
        <source></source>
        <translation>Ausgabe</translation>
    </message>
    <message id="%1 channel %2 reaches %3 and the median one only %4, yet they share one scale.">
        <source></source>
        <translation>%1: Kanal %2 erreicht %3, der Median der Kanäle nur %4, doch alle teilen sich einen Skalierungsfaktor.</translation>
    </message>
    <message id="the diagnosis advised it">
        <source></source>
        <translation>die Diagnose hat dazu geraten</translation>
    </message>
    <message id="Products in integers">
        <source></source>
        <translation>Integer-Produkte</translation>
    </message>
    <message id="Products in float">
        <source></source>
        <translation>Float-Produkte</translation>
    </message>
    <message id="Converting between types">
        <source></source>
        <translation>Typumwandlung</translation>
    </message>
    <message id="Moving data">
        <source></source>
        <translation>Datenbewegung</translation>
    </message>
    <message id="Other operators">
        <source></source>
        <translation>Andere Operatoren</translation>
    </message>
    <message id="These layers fell back to float, for want of an integer kernel: %1.">
        <source></source>
        <translation>Diese Schichten laufen mangels Integer-Kernel in Float: %1.</translation>
    </message>
    <message id="Only the weights of these layers are quantized, so they are smaller, but multiply in float: %1.">
        <source></source>
        <translation>Bei diesen Schichten sind nur die Gewichte quantisiert; sie sind kleiner, multiplizieren aber in Float: %1.</translation>
    </message>
    <message id="%1: %2% of the time (%3).">
        <source></source>
        <translation>%1: %2% der Zeit (%3).</translation>
    </message>
    <message id="Integer kernels take %1% of the time; nothing else holds it back much.">
        <source></source>
        <translation>Integer-Kernel brauchen %1% der Zeit; sonst bremst kaum etwas.</translation>
    </message>
    <message id="The ranges have settled: %1 of %2 moved by over a tenth between %3 and %4 samples.">
        <source></source>
        <translation>Die Wertebereiche sind stabil: %1 von %2 änderten sich zwischen %3 und %4 Beispielen um mehr als ein Zehntel.</translation>
    </message>
    <message id="The ranges have not settled: %1 of %2 moved by over a tenth between %3 and %4 samples. Calibrate on more.">
        <source></source>
        <translation>Die Wertebereiche sind noch nicht stabil: %1 von %2 änderten sich zwischen %3 und %4 Beispielen um mehr als ein Zehntel. Kalibrieren Sie mit mehr Beispielen.</translation>
    </message>
    <message id="Scoring the layers">
        <source></source>
        <translation>Schichten werden bewertet</translation>
    </message>
    <message id="Looking for architectures that fit">
        <source></source>
        <translation>Passende Architekturen werden gesucht</translation>
    </message>
    <message id="No architecture of torchvision&apos;s or timm&apos;s has these weights.">
        <source></source>
        <translation>Keine Architektur aus torchvision oder timm hat diese Gewichte.</translation>
    </message>
    <message id="No architecture fits exactly; the nearest are %1.">
        <source></source>
        <translation>Keine Architektur passt genau; am nächsten kommen %1.</translation>
    </message>
    <message id="The names and shapes fit %1.">
        <source></source>
        <translation>Namen und Formen passen zu %1.</translation>
    </message>
    <message id="The names and shapes fit %1; only you know which was trained.">
        <source></source>
        <translation>Namen und Formen passen zu %1; nur Sie wissen, welche davon trainiert wurde.</translation>
    </message>
    <message id="None can be suggested: %1">
        <source></source>
        <translation>Kein Vorschlag möglich: %1</translation>
    </message>
    <message id="%1 holds weights, but no architecture.">
        <source></source>
        <translation>%1 enthält Gewichte, aber keine Architektur.</translation>
    </message>
    <message id="Give a torchvision or timm name, or your own file.py:function%s. %1">
        <source></source>
        <translation>Geben Sie einen Namen aus torchvision oder timm oder Ihre eigene file.py:function an%s. %1</translation>
    </message>
    <message id="%1 brings Python code of its own, which would run with your rights: %2.">
        <source></source>
        <translation>%1 bringt eigenen Python-Code mit, der mit Ihren Rechten laufen würde: %2.</translation>
    </message>
    <message id="Read the code, and go on only if you trust it%s.">
        <source></source>
        <translation>Lesen Sie den Code und fahren Sie nur fort, wenn Sie ihm vertrauen%s.</translation>
    </message>
    <message id="Reading the weights">
        <source></source>
        <translation>Gewichte werden gelesen</translation>
    </message>
    <message id="Starting Python">
        <source></source>
        <translation>Python wird gestartet</translation>
    </message>
    <message id="Looking for an earlier capture">
        <source></source>
        <translation>Früher erfasster Graph wird gesucht</translation>
    </message>
    <message id="The capture in the cache, %1, is damaged, so it is made again.">
        <source></source>
        <translation>Der erfasste Graph im Cache, %1, ist beschädigt und wird neu erstellt.</translation>
    </message>
    <message id="%1 is a bundle, so it is compressed already.">
        <source></source>
        <translation>%1 ist ein Bundle und daher schon komprimiert.</translation>
    </message>
    <message id="Open the float model that it was made from.">
        <source></source>
        <translation>Öffnen Sie das Float-Modell, aus dem es erstellt wurde.</translation>
    </message>
    <message id="%1 has an architecture of its own.">
        <source></source>
        <translation>%1 hat eine eigene Architektur.</translation>
    </message>
    <message id="Leave out --architecture, or open a file of weights.">
        <source></source>
        <translation>Lassen Sie --architecture weg oder öffnen Sie eine Datei mit Gewichten.</translation>
    </message>
    <message id="%1 has only one set of weights.">
        <source></source>
        <translation>%1 hat nur einen Satz Gewichte.</translation>
    </message>
    <message id="Leave out --weights.">
        <source></source>
        <translation>Lassen Sie --weights weg.</translation>
    </message>
    <message id="Reading %1">
        <source></source>
        <translation>%1 wird gelesen</translation>
    </message>
    <message id="Exported .pt2">
        <source></source>
        <translation>.pt2-Export</translation>
    </message>
    <message id="Safetensors">
        <source></source>
        <translation>Safetensors</translation>
    </message>
    <message id="Sharded">
        <source></source>
        <translation>Shards</translation>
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
        <translation>Unvollständig</translation>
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
        <translation>Hub-Cache</translation>
    </message>
    <message id="Training run">
        <source></source>
        <translation>Trainingslauf</translation>
    </message>
    <message id="VersatIL run">
        <source></source>
        <translation>VersatIL-Lauf</translation>
    </message>
    <message id="Bundle">
        <source></source>
        <translation>Bundle</translation>
    </message>
    <message id="%1 holds no weights.">
        <source></source>
        <translation>%1 enthält keine Gewichte.</translation>
    </message>
    <message id="Copy or download all of the model&apos;s files.">
        <source></source>
        <translation>Kopieren Sie alle Dateien des Modells oder laden Sie sie herunter.</translation>
    </message>
    <message id="Fetching %1">
        <source></source>
        <translation>%1 wird abgerufen</translation>
    </message>
    <message id="The hub cannot be reached, so the copy of %1 on this machine is used.">
        <source></source>
        <translation>Der Hub ist nicht erreichbar, daher wird die lokale Kopie von %1 verwendet.</translation>
    </message>
    <message id="%1 does not exist.">
        <source></source>
        <translation>%1 existiert nicht.</translation>
    </message>
    <message id="For a model on the hub, write hf:%1.">
        <source></source>
        <translation>Schreiben Sie für ein Modell auf dem Hub hf:%1.</translation>
    </message>
    <message id="%1 holds no model that Bitpress can open.">
        <source></source>
        <translation>%1 enthält kein Modell, das Bitpress öffnen kann.</translation>
    </message>
    <message id="Give a checkpoint, a timm or Hugging Face folder, or a hub name.">
        <source></source>
        <translation>Geben Sie einen Checkpoint, einen timm- oder Hugging-Face-Ordner oder einen Hub-Namen an.</translation>
    </message>
    <message id="%1 holds several checkpoints: %2.">
        <source></source>
        <translation>%1 enthält mehrere Checkpoints: %2.</translation>
    </message>
    <message id="Give one of them.">
        <source></source>
        <translation>Geben Sie einen davon an.</translation>
    </message>
    <message id="%1 is Python code, but no function in it is named.">
        <source></source>
        <translation>%1 ist Python-Code, aber es ist keine Funktion daraus angegeben.</translation>
    </message>
    <message id="Write %1:function, for a function that returns the model and its example inputs.">
        <source></source>
        <translation>Schreiben Sie %1:function, mit einer Funktion, die das Modell und seine Beispieleingaben zurückgibt.</translation>
    </message>
    <message id="VersatIL runs the Python code that %1 names, with your rights.">
        <source></source>
        <translation>VersatIL führt den in %1 genannten Python-Code mit Ihren Rechten aus.</translation>
    </message>
    <message id="VersatIL runs the Python code that %1 names, with your rights. Apart from its own, that is: %2.">
        <source></source>
        <translation>VersatIL führt den in %1 genannten Python-Code mit Ihren Rechten aus. Neben dem eigenen Code ist das: %2.</translation>
    </message>
    <message id="Read the file, and go on only if you trust it%s.">
        <source></source>
        <translation>Lesen Sie die Datei und fahren Sie nur fort, wenn Sie ihr vertrauen%s.</translation>
    </message>
    <message id="%1 holds no model&apos;s weights.">
        <source></source>
        <translation>%1 enthält keine Modellgewichte.</translation>
    </message>
    <message id="Open the file with the model&apos;s state_dict().">
        <source></source>
        <translation>Öffnen Sie die Datei mit dem state_dict() des Modells.</translation>
    </message>
    <message id="The weights under %1 are used. The file also holds %2; averaged weights are often the better ones%s.">
        <source></source>
        <translation>Die Gewichte unter %1 werden verwendet. Die Datei enthält auch %2; gemittelte Gewichte sind oft die besseren%s.</translation>
    </message>
    <message id="The weights under %1 are used. The file also holds %2%s.">
        <source></source>
        <translation>Die Gewichte unter %1 werden verwendet. Die Datei enthält auch %2%s.</translation>
    </message>
    <message id="%1 holds no weights under &quot;%2&quot;.">
        <source></source>
        <translation>%1 enthält keine Gewichte unter „%2“.</translation>
    </message>
    <message id="Choose from: %1.">
        <source></source>
        <translation>Zur Auswahl stehen: %1.</translation>
    </message>
    <message id="%1 names code that torch.load would import or run: %2. Bitpress has read only its tensors, and run nothing.">
        <source></source>
        <translation>%1 nennt Code, den torch.load importieren oder ausführen würde: %2. Bitpress hat nur die Tensoren gelesen und nichts ausgeführt.</translation>
    </message>
    <message id="Calibrating">
        <source></source>
        <translation>Kalibrierung läuft</translation>
    </message>
    <message id="it is grouped, or shares its weight">
        <source></source>
        <translation>die Schicht ist gruppiert oder teilt ihr Gewicht</translation>
    </message>
    <message id="they meet other channels in an addition">
        <source></source>
        <translation>sie treffen in einer Addition auf andere Kanäle</translation>
    </message>
    <message id="%1 needs all of them">
        <source></source>
        <translation>%1 braucht sie alle</translation>
    </message>
    <message id="the model returns them">
        <source></source>
        <translation>das Modell gibt sie zurück</translation>
    </message>
    <message id="The slow repairs start with %1 of the %2 calibration samples, to bound their memory.">
        <source></source>
        <translation>Die langsamen Korrekturen beginnen mit %1 der %2 Kalibrierbeispiele, um den Speicherbedarf zu begrenzen.</translation>
    </message>
    <message id="The target &quot;%1&quot; is for %2, which cannot run .%3 files.">
        <source></source>
        <translation>Das Ziel „%1“ ist für %2 bestimmt, das keine .%3-Dateien ausführen kann.</translation>
    </message>
    <message id="Export as .pt2, or remove &quot;backend&quot; from the target.">
        <source></source>
        <translation>Exportieren Sie als .pt2 oder entfernen Sie &quot;backend&quot; aus dem Ziel.</translation>
    </message>
    <message id="Some targets are for xnnpack and some are not, but one file has one runtime.">
        <source></source>
        <translation>Nur ein Teil der Ziele ist für xnnpack bestimmt, aber eine Datei hat nur eine Runtime.</translation>
    </message>
    <message id="Give all targets the same backend.">
        <source></source>
        <translation>Geben Sie allen Zielen dasselbe Backend.</translation>
    </message>
    <message id="The layout &quot;%1&quot; is for .%2 files.">
        <source></source>
        <translation>Das Layout „%1“ ist für .%2-Dateien.</translation>
    </message>
    <message id="Export in that format, or choose another preset.">
        <source></source>
        <translation>Exportieren Sie in diesem Format, oder wählen Sie eine andere Voreinstellung.</translation>
    </message>
    <message id="it is folded into %1">
        <source></source>
        <translation>die Schicht ist mit %1 fusioniert</translation>
    </message>
    <message id="folded">
        <source></source>
        <translation>fusioniert</translation>
    </message>
    <message id="skipped">
        <source></source>
        <translation>übersprungen</translation>
    </message>
    <message id="The recipe has no target, so nothing would be quantized.">
        <source></source>
        <translation>Das Rezept hat kein Ziel, daher würde nichts quantisiert.</translation>
    </message>
    <message id="Choose at least one module; the empty path is the whole model.">
        <source></source>
        <translation>Wählen Sie mindestens ein Modul; der leere Pfad steht für das ganze Modell.</translation>
    </message>
    <message id="it holds no convolution, linear layer or embedding">
        <source></source>
        <translation>es enthält keine Faltung, keine lineare Schicht und kein Embedding</translation>
    </message>
    <message id="it holds no convolution or linear layer">
        <source></source>
        <translation>es enthält keine Faltung und keine lineare Schicht</translation>
    </message>
    <message id="The target &quot;%1&quot; has nothing to prune: %2.">
        <source></source>
        <translation>Im Ziel „%1“ gibt es nichts für das Pruning: %2.</translation>
    </message>
    <message id="The target &quot;%1&quot; has nothing to quantize: %2.">
        <source></source>
        <translation>Im Ziel „%1“ gibt es nichts zu quantisieren: %2.</translation>
    </message>
    <message id="Remove the target, or widen it.">
        <source></source>
        <translation>Entfernen oder erweitern Sie das Ziel.</translation>
    </message>
    <message id="%1: %2.">
        <source></source>
        <translation>%1: %2.</translation>
    </message>
    <message id="Smaller, but slower than float, since the eager workflow has no integer kernels (&quot;workflow&quot;: &quot;pt2e&quot; and ONNX have)">
        <source></source>
        <translation>Kleiner, aber langsamer als Float, da der Eager-Workflow keine Integer-Kernel hat (anders als &quot;workflow&quot;: &quot;pt2e&quot; und ONNX)</translation>
    </message>
    <message id="Smaller, but slower than float unless the file is compiled, since PyTorch unpacks these weights on every call">
        <source></source>
        <translation>Kleiner, aber unkompiliert langsamer als Float, da PyTorch diese Gewichte bei jedem Aufruf entpackt</translation>
    </message>
    <message id="ONNX Runtime (.onnx)">
        <source></source>
        <translation>ONNX Runtime (.onnx)</translation>
    </message>
    <message id="PC or server (ONNX)">
        <source></source>
        <translation>PC oder Server (ONNX)</translation>
    </message>
    <message id="Fast on a few rows at a time, but may be slower than float on a hundred, unlike int8_dynamic">
        <source></source>
        <translation>Schnell bei wenigen Zeilen auf einmal, aber anders als int8_dynamic bei hundert womöglich langsamer als Float</translation>
    </message>
    <message id="Faster only on a few rows at a time, and otherwise slower than float">
        <source></source>
        <translation>Nur bei wenigen Zeilen auf einmal schneller, sonst langsamer als Float</translation>
    </message>
    <message id="Smaller, but slower than float, since standard ONNX has no int4 product">
        <source></source>
        <translation>Kleiner, aber langsamer als Float, da Standard-ONNX kein int4-Produkt kennt</translation>
    </message>
    <message id="Smaller, but no faster, since ONNX Runtime unpacks these weights on loading">
        <source></source>
        <translation>Kleiner, aber nicht schneller, da ONNX Runtime diese Gewichte beim Laden entpackt</translation>
    </message>
    <message id="The graph has %1 nodes and %2 int8 layers. ONNX Runtime&apos;s time to load it grows with their product, and would be many minutes.">
        <source></source>
        <translation>Der Graph hat %1 Knoten und %2 int8-Schichten. Die Ladezeit von ONNX Runtime wächst mit ihrem Produkt und würde viele Minuten betragen.</translation>
    </message>
    <message id="Choose the preset &quot;weights&quot;, export as .pt2, or export one step of the model&apos;s loop.">
        <source></source>
        <translation>Wählen Sie das Preset „weights“, exportieren Sie als .pt2, oder exportieren Sie nur einen Schritt der Schleife des Modells.</translation>
    </message>
    <message id="Left in float, because %1">
        <source></source>
        <translation>In Float belassen, denn %1</translation>
    </message>
    <message id="Raised to %1">
        <source></source>
        <translation>Angehoben auf %1</translation>
    </message>
    <message id="Given %1, because %2">
        <source></source>
        <translation>Auf „%1“ gesetzt, denn %2</translation>
    </message>
    <message id="Pruned to zeros, which save neither bytes nor time">
        <source></source>
        <translation>Durch Pruning auf null gesetzt, was weder Bytes noch Zeit spart</translation>
    </message>
    <message id="Not pruned, for reasons given with each layer">
        <source></source>
        <translation>Ohne Pruning; die Gründe stehen bei der jeweiligen Schicht</translation>
    </message>
    <message id="The xnnpack form is for lowering with ExecuTorch. PyTorch itself only imitates it, more slowly than float; export as .pte to run it.">
        <source></source>
        <translation>Die xnnpack-Form ist für das Lowering mit ExecuTorch gedacht. PyTorch selbst ahmt sie nur nach, langsamer als Float; exportieren Sie als .pte, um sie auszuführen.</translation>
    </message>
    <message id="Equalization and SmoothQuant are left out: they need two batches of samples.">
        <source></source>
        <translation>Equalization und SmoothQuant entfallen: Sie brauchen zwei Batches mit Beispielen.</translation>
    </message>
    <message id="%1 evened out the input channels of %2.">
        <source></source>
        <translation>%1 hat die Eingabekanäle von %2 angeglichen.</translation>
    </message>
    <message id="A quarter of the size, and as fast as the budget allows. Give samples for speed.">
        <source></source>
        <translation>Ein Viertel der Größe und so schnell, wie das Budget erlaubt. Für Tempo braucht es Beispiele.</translation>
    </message>
    <message id="Fast and small">
        <source></source>
        <translation>Schnell und klein</translation>
    </message>
    <message id="Fast and small, thorough">
        <source></source>
        <translation>Schnell und klein, gründlich</translation>
    </message>
    <message id="Learns from the float model, so that more layers stay fast. Takes the time budget. Needs samples.">
        <source></source>
        <translation>Lernt vom Float-Modell, damit mehr Schichten schnell bleiben. Braucht das Zeitbudget und Beispiele.</translation>
    </message>
    <message id="Static int8 on every layer">
        <source></source>
        <translation>Statisches int8 in jeder Schicht</translation>
    </message>
    <message id="Raises no layer, so it fails on a model that static int8 does not suit. Needs samples.">
        <source></source>
        <translation>Hebt keine Schicht an und scheitert daher an Modellen, zu denen statisches int8 nicht passt. Braucht Beispiele.</translation>
    </message>
    <message id="Static int8, full range (needs VNNI)">
        <source></source>
        <translation>int8 statisch, voller Bereich (nur VNNI)</translation>
    </message>
    <message id="A little more accurate, but wrong on x86 processors without VNNI.">
        <source></source>
        <translation>Etwas genauer, rechnet aber auf x86-Prozessoren ohne VNNI falsch.</translation>
    </message>
    <message id="Dynamic int8: transformers">
        <source></source>
        <translation>int8 dynamisch: Transformer</translation>
    </message>
    <message id="A quarter of the size, with fast linear layers. Needs no samples.">
        <source></source>
        <translation>Ein Viertel der Größe, mit schnellen linearen Schichten. Braucht keine Beispiele.</translation>
    </message>
    <message id="Small, with the least loss">
        <source></source>
        <translation>Klein, mit geringstem Verlust</translation>
    </message>
    <message id="Smallest">
        <source></source>
        <translation>Am kleinsten</translation>
    </message>
    <message id="Smallest, thorough">
        <source></source>
        <translation>Am kleinsten, gründlich</translation>
    </message>
    <message id="A quarter of the size, and no faster. Needs no samples.">
        <source></source>
        <translation>Ein Viertel der Größe, aber nicht schneller. Braucht keine Beispiele.</translation>
    </message>
    <message id="Down to a sixth of the size, at some cost in accuracy. Needs samples.">
        <source></source>
        <translation>Bis hinab zu einem Sechstel der Größe, auf Kosten der Genauigkeit. Braucht Beispiele.</translation>
    </message>
    <message id="As small, and learns from the float model. Takes the time budget. Needs samples.">
        <source></source>
        <translation>Ebenso klein, und lernt vom Float-Modell. Braucht das Zeitbudget und Beispiele.</translation>
    </message>
    <message id="float16 weights">
        <source></source>
        <translation>float16-Gewichte</translation>
    </message>
    <message id="Half the size, as good as float, and no faster. Needs no samples.">
        <source></source>
        <translation>Halbe Größe, so gut wie Float, aber nicht schneller. Braucht keine Beispiele.</translation>
    </message>
    <message id="Float: a baseline">
        <source></source>
        <translation>Float: zum Vergleich</translation>
    </message>
    <message id="Compresses nothing. To compare the others with, on the same runtime.">
        <source></source>
        <translation>Komprimiert nichts. Als Vergleich für die anderen, auf derselben Laufzeitumgebung.</translation>
    </message>
    <message id="Text classifier for textforge">
        <source></source>
        <translation>Textklassifikator für textforge</translation>
    </message>
    <message id="A float and a dynamic int8 ONNX file, with the model&apos;s config and tokenizer.">
        <source></source>
        <translation>Je eine ONNX-Datei in Float und in dynamischem int8, mit Konfiguration und Tokenizer des Modells.</translation>
    </message>
    <message id="its weight is shared">
        <source></source>
        <translation>das Gewicht wird gemeinsam genutzt</translation>
    </message>
    <message id="its inputs do not come in fours">
        <source></source>
        <translation>die Zahl der Eingaben ist nicht durch vier teilbar</translation>
    </message>
    <message id="%1 needs all of its channels">
        <source></source>
        <translation>%1 braucht alle ihre Kanäle</translation>
    </message>
    <message id="its channels are the model&apos;s outputs">
        <source></source>
        <translation>die Kanäle sind die Ausgaben des Modells</translation>
    </message>
    <message id="a weight is shared">
        <source></source>
        <translation>ein Gewicht wird gemeinsam genutzt</translation>
    </message>
    <message id="its channels meet others that have to stay">
        <source></source>
        <translation>ihre Kanäle treffen auf andere, die bleiben müssen</translation>
    </message>
    <message id="it is a grouped convolution">
        <source></source>
        <translation>sie ist eine gruppierte Faltung</translation>
    </message>
    <message id="its channels cannot be removed, since %1">
        <source></source>
        <translation>die Kanäle lassen sich nicht entfernen, denn %1</translation>
    </message>
    <message id="not pruned: %1">
        <source></source>
        <translation>kein Pruning: %1</translation>
    </message>
    <message id="two of every four weights are zeroed">
        <source></source>
        <translation>zwei von je vier Gewichten werden auf null gesetzt</translation>
    </message>
    <message id="those among the target&apos;s smallest %1% of weights are zeroed">
        <source></source>
        <translation>Gewichte, die zu den kleinsten %1% des Ziels gehören, werden auf null gesetzt</translation>
    </message>
    <message id="%1 of %2 channels are zeroed: %3" numerus="yes">
        <source></source>
        <translation>
            <numerusform>%1 von %2 Kanälen wird auf null gesetzt: %3</numerusform>
            <numerusform>%1 von %2 Kanälen werden auf null gesetzt: %3</numerusform>
        </translation>
    </message>
    <message id="%1 of %2 channels are removed" numerus="yes">
        <source></source>
        <translation>
            <numerusform>%1 von %2 Kanälen wird entfernt</numerusform>
            <numerusform>%1 von %2 Kanälen werden entfernt</numerusform>
        </translation>
    </message>
    <message id="its least important channels are removed">
        <source></source>
        <translation>ihre unwichtigsten Kanäle werden entfernt</translation>
    </message>
    <message id="its least important inputs are removed">
        <source></source>
        <translation>ihre unwichtigsten Eingänge werden entfernt</translation>
    </message>
    <message id="%1; %2">
        <source></source>
        <translation>%1; %2</translation>
    </message>
    <message id="&quot;importance&quot;, &quot;structured&quot;, &quot;magnitude&quot; or &quot;2:4&quot;">
        <source></source>
        <translation>&quot;importance&quot;, &quot;structured&quot;, &quot;magnitude&quot; oder &quot;2:4&quot;</translation>
    </message>
    <message id="it only for structured pruning">
        <source></source>
        <translation>eine Angabe nur bei strukturiertem Pruning</translation>
    </message>
    <message id="none, since 2:4 always prunes half">
        <source></source>
        <translation>keine Angabe, da 2:4 immer die Hälfte auf null setzt</translation>
    </message>
    <message id="%1 prunes by importance, and in other ways too.">
        <source></source>
        <translation>%1 beschneidet nach Wichtigkeit und zugleich auf andere Art.</translation>
    </message>
    <message id="Keep one step: the refit would undo the others.">
        <source></source>
        <translation>Behalten Sie einen Schritt: Die Neuanpassung würde die anderen aufheben.</translation>
    </message>
    <message id="the share to prune, such as 0.3">
        <source></source>
        <translation>der Pruning-Anteil, etwa 0.3</translation>
    </message>
    <message id="%1 asks for quantization-aware training, which is unsupported.">
        <source></source>
        <translation>%1 verlangt Quantization-Aware Training, das nicht unterstützt wird.</translation>
    </message>
    <message id="Remove &quot;%1&quot;; Bitpress quantizes after training.">
        <source></source>
        <translation>Entfernen Sie &quot;%1&quot;; Bitpress quantisiert nach dem Training.</translation>
    </message>
    <message id="16, 32, 64, 128 or 256">
        <source></source>
        <translation>16, 32, 64, 128 oder 256</translation>
    </message>
    <message id="&quot;percentile&quot;, or remove the percentile">
        <source></source>
        <translation>&quot;percentile&quot;, oder entfernen Sie das Perzentil</translation>
    </message>
    <message id="%1 is not a budget.">
        <source></source>
        <translation>%1 ist kein Budget.</translation>
    </message>
    <message id="Give the points that may be lost, from 0 to 1000, or &quot;none&quot;.">
        <source></source>
        <translation>Geben Sie die Punkte an, die verloren gehen dürfen, von 0 bis 1000, oder &quot;none&quot;.</translation>
    </message>
    <message id="The workflow &quot;%1&quot; cannot carry out the targets&apos; schemes.">
        <source></source>
        <translation>Der Workflow &quot;%1&quot; kann die Schemata der Ziele nicht umsetzen.</translation>
    </message>
    <message id="Remove &quot;workflow&quot;, or make it &quot;%1&quot;.">
        <source></source>
        <translation>Entfernen Sie &quot;workflow&quot; oder setzen Sie den Wert auf &quot;%1&quot;.</translation>
    </message>
    <message id="Repairing the layers">
        <source></source>
        <translation>Schichten werden korrigiert</translation>
    </message>
    <message id="Rounded to nearest without the slow repairs, because %1: %2.">
        <source></source>
        <translation>Ohne die langsamen Korrekturen auf den nächsten Wert gerundet, denn %1: %2.</translation>
    </message>
    <message id="they know only convolutions and linear layers">
        <source></source>
        <translation>sie kennen nur Faltungen und lineare Schichten</translation>
    </message>
    <message id="they would fill in the pruned weights">
        <source></source>
        <translation>sie würden die Nullen aus dem Pruning wieder füllen</translation>
    </message>
    <message id="the weight is used in different kinds of products">
        <source></source>
        <translation>das Gewicht wird in verschiedenen Arten von Produkten verwendet</translation>
    </message>
    <message id="each output has more than %1 weights">
        <source></source>
        <translation>jede Ausgabe hat mehr als %1 Gewichte</translation>
    </message>
    <message id="the padding or stride depends on the input">
        <source></source>
        <translation>Padding oder Stride hängt von der Eingabe ab</translation>
    </message>
    <message id="the columns have scales of their own">
        <source></source>
        <translation>die Spalten haben eigene Skalierungsfaktoren</translation>
    </message>
    <message id="the inputs or weights are not finite">
        <source></source>
        <translation>die Eingaben oder Gewichte sind nicht endlich</translation>
    </message>
    <message id="Bias correction">
        <source></source>
        <translation>Bias-Korrektur</translation>
    </message>
    <message id="Takes back the shift that rounded weights give each output.">
        <source></source>
        <translation>Gleicht die Verschiebung aus, die gerundete Gewichte in jeder Ausgabe verursachen.</translation>
    </message>
    <message id="Norm smoothing">
        <source></source>
        <translation>Norm-Glättung</translation>
    </message>
    <message id="Tames the channels that a layer norm amplifies, before dynamic layers.">
        <source></source>
        <translation>Dämpft vor dynamischen Schichten die Kanäle, die eine LayerNorm verstärkt.</translation>
    </message>
    <message id="Cross-layer equalization">
        <source></source>
        <translation>Cross-Layer Equalization</translation>
    </message>
    <message id="Evens out the channels between static layers, at no cost in speed.">
        <source></source>
        <translation>Gleicht die Kanäle zwischen statischen Schichten an, ohne Tempo zu kosten.</translation>
    </message>
    <message id="SmoothQuant">
        <source></source>
        <translation>SmoothQuant</translation>
    </message>
    <message id="Moves outlier channels from a static linear layer&apos;s input into its weights.">
        <source></source>
        <translation>Verlagert Ausreißerkanäle von der Eingabe einer statischen linearen Schicht in ihre Gewichte.</translation>
    </message>
    <message id="Saturation-safe scales">
        <source></source>
        <translation>Sättigungssichere Skalierung</translation>
    </message>
    <message id="Gives ONNX and OpenVINO weights nearly 8 bits in place of 7, and stays right on any processor.">
        <source></source>
        <translation>Gibt ONNX- und OpenVINO-Gewichten fast 8 statt 7 Bit und bleibt auf jedem Prozessor korrekt.</translation>
    </message>
    <message id="GPTQ">
        <source></source>
        <translation>GPTQ</translation>
    </message>
    <message id="Lets each weight make up for the rounding of those before it.">
        <source></source>
        <translation>Lässt jedes Gewicht die Rundung der vorherigen ausgleichen.</translation>
    </message>
    <message id="AdaRound">
        <source></source>
        <translation>AdaRound</translation>
    </message>
    <message id="Learns whether to round each weight up or down.">
        <source></source>
        <translation>Lernt für jedes Gewicht, ob es auf- oder abgerundet wird.</translation>
    </message>
    <message id="Gate scales">
        <source></source>
        <translation>Gate-Skalen</translation>
    </message>
    <message id="Evens out the channels through SiLU, hard-swish and squeeze-and-excitation gates.">
        <source></source>
        <translation>Gleicht die Kanäle durch SiLU, Hard-Swish und Squeeze-and-Excitation-Gates hindurch aus.</translation>
    </message>
    <message id="int8 static">
        <source></source>
        <translation>int8 statisch</translation>
    </message>
    <message id="int8 dynamic">
        <source></source>
        <translation>int8 dynamisch</translation>
    </message>
    <message id="int8 weights">
        <source></source>
        <translation>int8-Gewichte</translation>
    </message>
    <message id="int4 weights">
        <source></source>
        <translation>int4-Gewichte</translation>
    </message>
    <message id="int4, dynamic">
        <source></source>
        <translation>int4, dynamisch</translation>
    </message>
    <message id="float16">
        <source></source>
        <translation>float16</translation>
    </message>
    <message id="The model has no module &quot;%1&quot;.">
        <source></source>
        <translation>Das Modell hat kein Modul „%1“.</translation>
    </message>
    <message id="&quot;bitpress-cli inspect&quot; lists the modules&apos; paths.">
        <source></source>
        <translation>&quot;bitpress-cli inspect&quot; listet die Pfade der Module auf.</translation>
    </message>
    <message id="The target &quot;%1&quot; excludes &quot;%2&quot;, which is not below it.">
        <source></source>
        <translation>Das Ziel „%1“ schließt „%2“ aus, das nicht darunter liegt.</translation>
    </message>
    <message id="Write the full path, &quot;%1&quot;.">
        <source></source>
        <translation>Schreiben Sie den vollständigen Pfad: &quot;%1&quot;.</translation>
    </message>
    <message id="Remove the exclusion.">
        <source></source>
        <translation>Entfernen Sie den Ausschluss.</translation>
    </message>
    <message id="The targets &quot;%1&quot; and &quot;%2&quot; overlap.">
        <source></source>
        <translation>Die Ziele „%1“ und „%2“ überschneiden sich.</translation>
    </message>
    <message id="Keep one of them; a target holds everything below it.">
        <source></source>
        <translation>Behalten Sie eines davon; ein Ziel umfasst alles, was darunter liegt.</translation>
    </message>
    <message id="it is not folded into a quantized layer">
        <source></source>
        <translation>die Schicht ist nicht mit einer quantisierten Schicht fusioniert</translation>
    </message>
    <message id="%1 has no quantized form">
        <source></source>
        <translation>%1 hat keine quantisierte Form</translation>
    </message>
    <message id="it runs inside %1">
        <source></source>
        <translation>die Schicht läuft innerhalb von %1</translation>
    </message>
    <message id="its weight is computed from the input, or is quantized already">
        <source></source>
        <translation>das Gewicht wird aus der Eingabe berechnet oder ist schon quantisiert</translation>
    </message>
    <message id="its weight is %1, not float32">
        <source></source>
        <translation>das Gewicht ist %1, nicht float32</translation>
    </message>
    <message id="its weight has no output channels">
        <source></source>
        <translation>das Gewicht hat keine Ausgabekanäle</translation>
    </message>
    <message id="the model changes its input or weight in place">
        <source></source>
        <translation>das Modell ändert Eingabe oder Gewicht der Schicht in-place</translation>
    </message>
    <message id="dynamic int8 convolutions are slower than float ones, unlike static ones">
        <source></source>
        <translation>dynamische int8-Faltungen sind, anders als statische, langsamer als Float</translation>
    </message>
    <message id="no runtime has an int8 transposed convolution">
        <source></source>
        <translation>keine Runtime hat eine transponierte int8-Faltung</translation>
    </message>
    <message id="the runtime has no int8 kernel for %1">
        <source></source>
        <translation>die Runtime hat keinen int8-Kernel für %1</translation>
    </message>
    <message id="int4 saves next to nothing on so few outputs">
        <source></source>
        <translation>int4 spart bei so wenigen Ausgaben fast nichts</translation>
    </message>
    <message id="rows so short would be no smaller in groups of %1">
        <source></source>
        <translation>so kurze Zeilen wären in Gruppen zu %1 nicht kleiner</translation>
    </message>
    <message id="its rows can be padded to whole groups of %1">
        <source></source>
        <translation>die Zeilen lassen sich auf ganze Gruppen zu %1 auffüllen</translation>
    </message>
    <message id="its rows are no multiple of %1">
        <source></source>
        <translation>ihre Zeilenlänge ist kein Vielfaches von %1</translation>
    </message>
    <message id="ExecuTorch, XNNPACK (.pte)">
        <source></source>
        <translation>ExecuTorch, XNNPACK (.pte)</translation>
    </message>
    <message id="Phone or board (ExecuTorch)">
        <source></source>
        <translation>Handy oder Board (ExecuTorch)</translation>
    </message>
    <message id="XNNPACK takes compressed weights only in static int8 layers and in dynamic linear layers">
        <source></source>
        <translation>XNNPACK nimmt komprimierte Gewichte nur in statischen int8-Schichten und dynamischen linearen Schichten an</translation>
    </message>
    <message id="XNNPACK takes int4 only in whole groups of 32 or more">
        <source></source>
        <translation>XNNPACK nimmt int4 nur in ganzen Gruppen ab 32 an</translation>
    </message>
    <message id="A .pte file has no key-value cache, so it scores whole texts. To generate, export as ONNX or .pt2.">
        <source></source>
        <translation>Eine .pte-Datei hat keinen Key-Value-Cache und bewertet daher ganze Texte. Exportieren Sie zum Generieren als ONNX oder .pt2.</translation>
    </message>
    <message id="A .pte file has no key-value cache, so it cannot hold an encoder-decoder that generates.">
        <source></source>
        <translation>Eine .pte-Datei hat keinen Key-Value-Cache und kann daher keinen generierenden Encoder-Decoder enthalten.</translation>
    </message>
    <message id="The model keeps state in %1, which ExecuTorch cannot be made to reset, so a .pte file could not be verified.">
        <source></source>
        <translation>Das Modell hält einen Zustand in %1, den ExecuTorch nicht zurücksetzen kann; eine .pte-Datei ließe sich daher nicht prüfen.</translation>
    </message>
    <message id="Export as ONNX or .pt2.">
        <source></source>
        <translation>Exportieren Sie als ONNX oder .pt2.</translation>
    </message>
    <message id="it shares its weight with %1, which stays in float">
        <source></source>
        <translation>die Schicht teilt ihr Gewicht mit %1, das in Float bleibt</translation>
    </message>
    <message id="it shares its weight with %1, which has another scheme">
        <source></source>
        <translation>die Schicht teilt ihr Gewicht mit %1, das ein anderes Schema hat</translation>
    </message>
    <message id="the int8 kernel for LSTMs has no projection">
        <source></source>
        <translation>der int8-Kernel für LSTMs kennt keine Projektion</translation>
    </message>
    <message id="another matrix of its LSTM has another scheme">
        <source></source>
        <translation>eine andere Matrix desselben LSTM hat ein anderes Schema</translation>
    </message>
    <message id="&quot;raised&quot; lists &quot;%1&quot;, which is no layer that can be compressed.">
        <source></source>
        <translation>&quot;raised&quot; nennt „%1“, doch das ist keine komprimierbare Schicht.</translation>
    </message>
    <message id="Remove it from the recipe.">
        <source></source>
        <translation>Entfernen Sie den Eintrag aus dem Rezept.</translation>
    </message>
    <message id="only GGUF has %1">
        <source></source>
        <translation>nur GGUF kennt %1</translation>
    </message>
    <message id="the recipe raises it">
        <source></source>
        <translation>das Rezept hebt sie an</translation>
    </message>
    <message id="int4 or int8">
        <source></source>
        <translation>int4 oder int8</translation>
    </message>
    <message id="at least one module to quantize">
        <source></source>
        <translation>mindestens ein zu quantisierendes Modul</translation>
    </message>
    <message id="The configuration states no reduce_range. VersatIL would use the full range, which saturates without VNNI; Bitpress reduces it.">
        <source></source>
        <translation>Die Konfiguration gibt kein reduce_range an. VersatIL würde den vollen Bereich nutzen, der ohne VNNI zur Sättigung führt; Bitpress reduziert ihn.</translation>
    </message>
    <message id="Weights get a scale for each channel, whatever is_per_channel says.">
        <source></source>
        <translation>Gewichte erhalten unabhängig von is_per_channel einen Skalierungsfaktor pro Kanal.</translation>
    </message>
    <message id="%1 becomes %2 targets with different settings, so its weights are ranked for pruning within each of them, not across all.">
        <source></source>
        <translation>Aus %1 werden %2 Ziele mit verschiedenen Einstellungen; für das Pruning werden die Gewichte daher je Ziel gereiht, nicht über alle hinweg.</translation>
    </message>
    <message id="The weights of %1 are too large for float16.">
        <source></source>
        <translation>Die Gewichte von %1 sind zu groß für float16.</translation>
    </message>
    <message id="Exclude that module, or choose an int8 scheme.">
        <source></source>
        <translation>Schließen Sie dieses Modul aus oder wählen Sie ein int8-Schema.</translation>
    </message>
    <message id="The weights of %1 hold NaN or an infinity.">
        <source></source>
        <translation>Die Gewichte von %1 enthalten NaN oder unendliche Werte.</translation>
    </message>
    <message id="Use a checkpoint from before the training diverged.">
        <source></source>
        <translation>Verwenden Sie einen Checkpoint aus der Zeit, bevor das Training divergierte.</translation>
    </message>
    <message id="%1: &quot;%2&quot; is unknown.">
        <source></source>
        <translation>%1: „%2“ ist unbekannt.</translation>
    </message>
    <message id="Use one of: %1.">
        <source></source>
        <translation>Möglich sind: %1.</translation>
    </message>
    <message id="There is not enough memory.">
        <source></source>
        <translation>Der Arbeitsspeicher reicht nicht aus.</translation>
    </message>
    <message id="Lower the batch size, or close other programs.">
        <source></source>
        <translation>Verringern Sie die Batchgröße oder schließen Sie andere Programme.</translation>
    </message>
    <message id="Cannot use %1: %2.">
        <source></source>
        <translation>%1 kann nicht verwendet werden: %2.</translation>
    </message>
    <message id="Check the path, its permissions and the free space.">
        <source></source>
        <translation>Prüfen Sie Pfad, Zugriffsrechte und freien Speicherplatz.</translation>
    </message>
    <message id="Unexpected failure: %1">
        <source></source>
        <translation>Unerwarteter Fehler: %1</translation>
    </message>
    <message id="This may be a fault in Bitpress; please report it.">
        <source></source>
        <translation>Das kann ein Fehler in Bitpress sein; bitte melden Sie ihn.</translation>
    </message>
    <message id="Stopped.">
        <source></source>
        <translation>Gestoppt.</translation>
    </message>
    <message id="Cannot write %1: %2.">
        <source></source>
        <translation>%1 kann nicht geschrieben werden: %2.</translation>
    </message>
    <message id="Check the folder&apos;s permissions and free space, or choose another.">
        <source></source>
        <translation>Prüfen Sie Zugriffsrechte und freien Speicherplatz des Ordners oder wählen Sie einen anderen.</translation>
    </message>
    <message id="Cannot read %1: %2.">
        <source></source>
        <translation>%1 kann nicht gelesen werden: %2.</translation>
    </message>
    <message id="Check the path and its permissions.">
        <source></source>
        <translation>Prüfen Sie Pfad und Zugriffsrechte.</translation>
    </message>
    <message id="Check the path.">
        <source></source>
        <translation>Prüfen Sie den Pfad.</translation>
    </message>
    <message id="Cannot write %1 in %2: %3.">
        <source></source>
        <translation>%1 kann in %2 nicht geschrieben werden: %3.</translation>
    </message>
    <message id="%1 has changed since it was opened.">
        <source></source>
        <translation>%1 wurde seit dem Öffnen geändert.</translation>
    </message>
    <message id="Open it again.">
        <source></source>
        <translation>Öffnen Sie die Datei erneut.</translation>
    </message>
    <message id="%1: %2 is missing.">
        <source></source>
        <translation>%1: %2 fehlt.</translation>
    </message>
    <message id="Build or install Bitpress whole, with its window.">
        <source></source>
        <translation>Bauen oder installieren Sie Bitpress vollständig, samt Oberfläche.</translation>
    </message>
    <message id="%1: %2">
        <source></source>
        <translation>%1: %2</translation>
    </message>
    <message id="the program for it ended without a word.">
        <source></source>
        <translation>Das zuständige Programm endete ohne Meldung.</translation>
    </message>
    <message id="Check that there is memory and disk space to spare, and try again.">
        <source></source>
        <translation>Prüfen Sie, ob genug Arbeitsspeicher und Speicherplatz frei sind, und versuchen Sie es erneut.</translation>
    </message>
    <message id="%1 of %2">
        <source></source>
        <translation>%1 von %2</translation>
    </message>
    <message id="%1 of %2 samples" numerus="yes">
        <source></source>
        <translation>
            <numerusform>%1 von %2 Beispiel</numerusform>
            <numerusform>%1 von %2 Beispielen</numerusform>
        </translation>
    </message>
    <message id="%1, %2 min left">
        <source></source>
        <translation>%1, noch %2 min</translation>
    </message>
    <message id="%1, %2 s left">
        <source></source>
        <translation>%1, noch %2 s</translation>
    </message>
    <message id="%1…">
        <source></source>
        <translation>%1…</translation>
    </message>
    <message id="%1 has the key %2 twice.">
        <source></source>
        <translation>%1 enthält den Schlüssel %2 doppelt.</translation>
    </message>
    <message id="Remove one of them.">
        <source></source>
        <translation>Entfernen Sie einen davon.</translation>
    </message>
    <message id="%1 is not valid JSON: %2.">
        <source></source>
        <translation>%1 ist kein gültiges JSON: %2.</translation>
    </message>
    <message id="Look for a missing or trailing comma, or quotes other than straight double ones.">
        <source></source>
        <translation>Suchen Sie nach einem fehlenden oder überzähligen Komma oder nach anderen als geraden doppelten Anführungszeichen.</translation>
    </message>
    <message id="Did you mean %1?">
        <source></source>
        <translation>Meinten Sie %1?</translation>
    </message>
    <message id="%1 has no array for the model&apos;s input &quot;%2&quot;; it holds: %3.">
        <source></source>
        <translation>%1 hat kein Array für die Modelleingabe „%2“; enthalten sind: %3.</translation>
    </message>
    <message id="Name the array after the input, as in numpy.savez(file, %1=samples).">
        <source></source>
        <translation>Benennen Sie das Array nach der Eingabe, etwa mit numpy.savez(file, %1=samples).</translation>
    </message>
    <message id="These arrays of %1 are neither inputs of the model nor &quot;label&quot;, and are ignored: %2.">
        <source></source>
        <translation>Diese Arrays in %1 sind weder Eingaben des Modells noch &quot;label&quot; und werden ignoriert: %2.</translation>
    </message>
    <message id="%1 has the shape %2, but the policy&apos;s output has %3.">
        <source></source>
        <translation>%1 hat die Form %2, die Ausgabe der Policy aber %3.</translation>
    </message>
    <message id="Save the demonstrated actions in that shape, with NaN after an episode&apos;s end.">
        <source></source>
        <translation>Speichern Sie die demonstrierten Aktionen in dieser Form, mit NaN nach dem Ende einer Episode.</translation>
    </message>
    <message id="%1 has %2 samples, but the arrays before it have %3." numerus="yes">
        <source></source>
        <translation>
            <numerusform>%1 hat %2 Beispiel, die Arrays davor aber %3.</numerusform>
            <numerusform>%1 hat %2 Beispiele, die Arrays davor aber %3.</numerusform>
        </translation>
    </message>
    <message id="Give every array one row for each sample.">
        <source></source>
        <translation>Geben Sie jedem Array eine Zeile pro Beispiel.</translation>
    </message>
    <message id="%1 holds %2, but the model&apos;s input takes %3.">
        <source></source>
        <translation>%1 enthält %2, aber die Modelleingabe erwartet %3.</translation>
    </message>
    <message id="Save the array with that type.">
        <source></source>
        <translation>Speichern Sie das Array mit diesem Typ.</translation>
    </message>
    <message id="%1 holds %2, which is converted to %3 without scaling.">
        <source></source>
        <translation>%1 enthält %2, das ohne Skalierung in %3 umgewandelt wird.</translation>
    </message>
    <message id="Give each pixel of the input a class.">
        <source></source>
        <translation>Geben Sie jedem Pixel der Eingabe eine Klasse.</translation>
    </message>
    <message id="Give a class index from 0 to %1, or -100, for each token.">
        <source></source>
        <translation>Geben Sie für jedes Token einen Klassenindex von 0 bis %1 oder -100 an.</translation>
    </message>
    <message id="Give one class index from 0 to %1 for each sample.">
        <source></source>
        <translation>Geben Sie für jedes Beispiel einen Klassenindex von 0 bis %1 an.</translation>
    </message>
    <message id="%1 has the shape %2.">
        <source></source>
        <translation>%1 hat die Form %2.</translation>
    </message>
    <message id="%1 has the label %2 for sample %3.">
        <source></source>
        <translation>%1 hat für Beispiel %3 das Label %2.</translation>
    </message>
    <message id="The class for &quot;%1&quot;">
        <source></source>
        <translation>Die Klasse für „%1“</translation>
    </message>
    <message id="The labels of %1 can be read in several ways. &quot;%2&quot; is class %3 in the numbering %4, and class %5 in the numbering %6.">
        <source></source>
        <translation>Die Labels von %1 lassen sich auf mehrere Arten lesen. „%2“ ist Klasse %3 in der Zählung %4 und Klasse %5 in der Zählung %6.</translation>
    </message>
    <message id="Say which the model was trained with%s. torchvision&apos;s ImageFolder takes folders as sorted text.">
        <source></source>
        <translation>Geben Sie an, womit das Modell trainiert wurde%s. ImageFolder aus torchvision sortiert Ordner als Text.</translation>
    </message>
    <message id="The labels count from 1, so each is one above its class.">
        <source></source>
        <translation>Die Labels zählen ab 1, jedes liegt also um eins über seiner Klasse.</translation>
    </message>
    <message id="Give a class index from 0 to %1, or say that the labels count from 1%s.">
        <source></source>
        <translation>Geben Sie einen Klassenindex von 0 bis %1 an, oder sagen Sie, dass die Labels ab 1 zählen%s.</translation>
    </message>
    <message id="Give a class index from 0 to %1, or say which it means%s.">
        <source></source>
        <translation>Geben Sie einen Klassenindex von 0 bis %1 an oder legen Sie fest, welche Klasse gemeint ist%s.</translation>
    </message>
    <message id="Give a class index from 0 to %1 or one of %2, or say which it means%s.">
        <source></source>
        <translation>Geben Sie einen Klassenindex von 0 bis %1 oder einen der Namen %2 an oder legen Sie fest, welche Klasse gemeint ist%s.</translation>
    </message>
    <message id="%1: the label &quot;%2&quot; fits several classes.">
        <source></source>
        <translation>%1: Das Label „%2“ passt zu mehreren Klassen.</translation>
    </message>
    <message id="%1: the label &quot;%2&quot; is not one of the model&apos;s classes.">
        <source></source>
        <translation>%1: Das Label „%2“ ist keine Klasse des Modells.</translation>
    </message>
    <message id="The labels are read as %1.">
        <source></source>
        <translation>Die Labels werden so gelesen: %1.</translation>
    </message>
    <message id="Give the Zarr store that the policy was trained on, or normalized observations as .npz.">
        <source></source>
        <translation>Geben Sie den Zarr-Store an, mit dem die Policy trainiert wurde, oder normalisierte Beobachtungen als .npz.</translation>
    </message>
    <message id="Give a COCO file, a YOLO folder, or a folder of photos.">
        <source></source>
        <translation>Geben Sie eine COCO-Datei, einen YOLO-Ordner oder einen Ordner mit Fotos an.</translation>
    </message>
    <message id="Give a COCO file, a CSV of image and mask files, or a folder of photos.">
        <source></source>
        <translation>Geben Sie eine COCO-Datei, eine CSV mit Bild- und Maskendateien oder einen Ordner mit Fotos an.</translation>
    </message>
    <message id="Give a SQuAD file, or a table with the columns question, context and answers.">
        <source></source>
        <translation>Geben Sie eine SQuAD-Datei oder eine Tabelle mit den Spalten question, context und answers an.</translation>
    </message>
    <message id="Give a table of sources and their references, or a text with a source on each line.">
        <source></source>
        <translation>Geben Sie eine Tabelle mit Quelltexten und ihren Referenzen an oder einen Text mit einem Quelltext je Zeile.</translation>
    </message>
    <message id="Give running text as .txt, chats as JSON Lines with &quot;messages&quot;, or a table of texts.">
        <source></source>
        <translation>Geben Sie Fließtext als .txt, Chats als JSON Lines mit &quot;messages&quot; oder eine Tabelle mit Texten an.</translation>
    </message>
    <message id="Give a folder of WAV, FLAC, MP3 or Ogg clips, or a CSV of their paths with transcripts or labels.">
        <source></source>
        <translation>Geben Sie einen Ordner mit WAV-, FLAC-, MP3- oder Ogg-Aufnahmen an oder eine CSV ihrer Pfade mit Transkripten oder Labels.</translation>
    </message>
    <message id="Give texts as CSV, TSV, JSON Lines or .txt, or token ids as .npz.">
        <source></source>
        <translation>Geben Sie Texte als CSV, TSV, JSON Lines oder .txt an, oder Token-IDs als .npz.</translation>
    </message>
    <message id="Give a folder with an .npz file for each call, or one file whose arrays have a further first axis that counts the calls.">
        <source></source>
        <translation>Geben Sie einen Ordner mit einer .npz-Datei je Aufruf an, oder eine Datei, deren Arrays eine weitere erste Achse für die Aufrufe haben.</translation>
    </message>
    <message id="Give a folder of images, a CSV of image files and labels, or arrays as .npz, .npy or .safetensors.">
        <source></source>
        <translation>Geben Sie einen Bildordner, eine CSV-Datei mit Bilddateien und Labels oder Arrays als .npz, .npy oder .safetensors an.</translation>
    </message>
    <message id="Give arrays as .npz, .npy or .safetensors, or a CSV with a sample in each row.">
        <source></source>
        <translation>Geben Sie Arrays als .npz, .npy oder .safetensors an, oder eine CSV-Datei mit einem Beispiel pro Zeile.</translation>
    </message>
    <message id="The model has no key-value cache, so it can score a text, but not write one.">
        <source></source>
        <translation>Das Modell hat keinen Key-Value-Cache. Es kann daher einen Text bewerten, aber keinen schreiben.</translation>
    </message>
    <message id="The model answers in one call, and does not generate.">
        <source></source>
        <translation>Das Modell antwortet in einem Aufruf und generiert nicht.</translation>
    </message>
    <message id="Open a language model, a translator or Whisper from its Hugging Face folder, or export its bundle again as ONNX or .pt2.">
        <source></source>
        <translation>Öffnen Sie ein Sprachmodell, ein Übersetzungsmodell oder Whisper aus seinem Hugging-Face-Ordner, oder exportieren Sie sein Bundle erneut als ONNX oder .pt2.</translation>
    </message>
    <message id="The model has no card that says how it starts and ends a text.">
        <source></source>
        <translation>Das Modell hat keine Modellkarte, die sagt, wie es einen Text beginnt und beendet.</translation>
    </message>
    <message id="Give the folder of its bundle, not a file in it.">
        <source></source>
        <translation>Geben Sie den Ordner seines Bundles an, nicht eine Datei darin.</translation>
    </message>
    <message id="%1 is not a kind of samples that Bitpress reads.">
        <source></source>
        <translation>%1 hat kein Format, aus dem Bitpress Beispiele lesen kann.</translation>
    </message>
    <message id="Opening %1">
        <source></source>
        <translation>%1 wird geöffnet</translation>
    </message>
    <message id="%1 holds no samples.">
        <source></source>
        <translation>%1 enthält keine Beispiele.</translation>
    </message>
    <message id="%1 has the shape %2, but the model takes %3 to %4 along axis %5 of &quot;%6&quot;.">
        <source></source>
        <translation>%1 hat die Form %2, aber das Modell erwartet %3 bis %4 auf Achse %5 von „%6“.</translation>
    </message>
    <message id="Resize the samples, or export the model with a wider range.">
        <source></source>
        <translation>Ändern Sie die Größe der Beispiele oder exportieren Sie das Modell mit einem größeren Bereich.</translation>
    </message>
    <message id="%1 has the shape %2, but the model&apos;s input &quot;%3&quot; takes %4.">
        <source></source>
        <translation>%1 hat die Form %2, aber die Modelleingabe „%3“ erwartet %4.</translation>
    </message>
    <message id="Put the channels first, with transpose(0, 3, 1, 2).">
        <source></source>
        <translation>Stellen Sie die Kanäle mit transpose(0, 3, 1, 2) nach vorn.</translation>
    </message>
    <message id="Save the samples in that shape, where N counts them.">
        <source></source>
        <translation>Speichern Sie die Beispiele in dieser Form; N ist ihre Anzahl.</translation>
    </message>
    <message id="The model does not take images: its inputs are %1.">
        <source></source>
        <translation>Das Modell nimmt keine Bilder an: Seine Eingaben sind %1.</translation>
    </message>
    <message id="The model does not take a waveform alone: its inputs are %1.">
        <source></source>
        <translation>Das Modell nimmt nicht nur eine Wellenform: Seine Eingaben sind %1.</translation>
    </message>
    <message id="Give the samples as an .npz file with an array for each input.">
        <source></source>
        <translation>Geben Sie die Beispiele als .npz-Datei mit einem Array pro Eingabe an.</translation>
    </message>
    <message id="Checking the clips">
        <source></source>
        <translation>Aufnahmen werden geprüft</translation>
    </message>
    <message id="Clips that are split at pauses into parts of up to %1 seconds: %2 of %3.">
        <source></source>
        <translation>Aufnahmen, die an Pausen in Teile von bis zu %1 Sekunden zerlegt werden: %2 von %3.</translation>
    </message>
    <message id="Clips that are heard in overlapping windows of %1 seconds: %2 of %3.">
        <source></source>
        <translation>Aufnahmen, die in überlappenden Fenstern von %1 Sekunden gehört werden: %2 von %3.</translation>
    </message>
    <message id="Clips that are cut to %1 seconds: %2 of %3.">
        <source></source>
        <translation>Aufnahmen, die auf %1 Sekunden gekürzt werden: %2 von %3.</translation>
    </message>
    <message id="%1 has %2 × %3 pixels, but its labels in %4 are for %5 × %6.">
        <source></source>
        <translation>%1 hat %2 × %3 Pixel, aber seine Labels in %4 gelten für %5 × %6.</translation>
    </message>
    <message id="Use the photos as they were labelled, neither resized nor turned.">
        <source></source>
        <translation>Verwenden Sie die Fotos so, wie sie gelabelt wurden, weder skaliert noch gedreht.</translation>
    </message>
    <message id="Bitpress cannot reproduce this model&apos;s image preprocessing: %1.">
        <source></source>
        <translation>Bitpress kann die Bildvorverarbeitung dieses Modells nicht nachbilden: %1.</translation>
    </message>
    <message id="Preprocess the images in Python and give them as an .npz file, or set the preprocessing yourself.">
        <source></source>
        <translation>Bereiten Sie die Bilder in Python auf und geben Sie sie als .npz-Datei an, oder legen Sie die Vorverarbeitung selbst fest.</translation>
    </message>
    <message id="The model does not say how its images are prepared.">
        <source></source>
        <translation>Das Modell gibt nicht an, wie seine Bilder vorbereitet werden.</translation>
    </message>
    <message id="Choose imagenet, yolo, plain for pixels from 0 to 1, or the steps of your own training%s.">
        <source></source>
        <translation>Wählen Sie imagenet, yolo, plain für Pixel von 0 bis 1 oder die Schritte Ihres eigenen Trainings%s.</translation>
    </message>
    <message id="The preprocessing has %1 means or deviations for %2 channels." numerus="yes">
        <source></source>
        <translation>
            <numerusform>Die Vorverarbeitung hat %1 Mittelwerte oder Standardabweichungen für %2 Kanal.</numerusform>
            <numerusform>Die Vorverarbeitung hat %1 Mittelwerte oder Standardabweichungen für %2 Kanäle.</numerusform>
        </translation>
    </message>
    <message id="Give one value, or one for each channel.">
        <source></source>
        <translation>Geben Sie einen einzigen Wert oder einen pro Kanal an.</translation>
    </message>
    <message id="The image %1 cannot be decoded: %2.">
        <source></source>
        <translation>Das Bild %1 kann nicht dekodiert werden: %2.</translation>
    </message>
    <message id="Replace the file, or remove it from the samples.">
        <source></source>
        <translation>Ersetzen Sie die Datei oder entfernen Sie sie aus den Beispielen.</translation>
    </message>
    <message id="The 16-bit image %1 has values up to %2, which take more bits than given.">
        <source></source>
        <translation>Das 16-Bit-Bild %1 hat Werte bis %2, die mehr Bits brauchen als angegeben.</translation>
    </message>
    <message id="The 16-bit image %1 has values only up to %2, so it is either very dark or from a camera with fewer bits.">
        <source></source>
        <translation>Das 16-Bit-Bild %1 hat nur Werte bis %2. Es ist also sehr dunkel oder stammt von einer Kamera mit weniger Bits.</translation>
    </message>
    <message id="Say how many bits make white, such as 12 or 16%s.">
        <source></source>
        <translation>Geben Sie an, wie viele Bits Weiß ergeben, etwa 12 oder 16%s.</translation>
    </message>
    <message id="%1 is not a JPEG, PNG, WebP, TIFF, BMP or Netpbm image.">
        <source></source>
        <translation>%1 ist kein JPEG-, PNG-, WebP-, TIFF-, BMP- oder Netpbm-Bild.</translation>
    </message>
    <message id="The mask %1 has colours, and no palette that numbers them.">
        <source></source>
        <translation>Die Maske %1 hat Farben, aber keine Palette, die sie nummeriert.</translation>
    </message>
    <message id="Save it as a PNG whose grey levels are the classes.">
        <source></source>
        <translation>Speichern Sie sie als PNG, dessen Graustufen die Klassen sind.</translation>
    </message>
    <message id="These files in %1 are not images of a kind that Bitpress reads, and are left out: %2.">
        <source></source>
        <translation>Diese Dateien in %1 haben kein Bildformat, das Bitpress liest, und werden ausgelassen: %2.</translation>
    </message>
    <message id="These images in %1 are outside its class folders, and are left out: %2.">
        <source></source>
        <translation>Diese Bilder in %1 liegen außerhalb der Klassenordner und werden ausgelassen: %2.</translation>
    </message>
    <message id="The folders %1 in %2 are splits, not classes, and all of them are read. Give one of them to keep them apart.">
        <source></source>
        <translation>Die Ordner %1 in %2 sind Teilmengen, keine Klassen, und alle werden gelesen. Geben Sie einen davon an, um sie getrennt zu halten.</translation>
    </message>
    <message id="The samples count as unlabelled, because these folders are not named after a class of the model: %1.">
        <source></source>
        <translation>Die Beispiele gelten als ungelabelt, denn diese Ordner sind nach keiner Klasse des Modells benannt: %1.</translation>
    </message>
    <message id="The model has no class names, so the folders are numbered in sorted order, as torchvision&apos;s ImageFolder numbers them.">
        <source></source>
        <translation>Das Modell hat keine Klassennamen, daher werden die Ordner in sortierter Reihenfolge nummeriert, wie bei ImageFolder aus torchvision.</translation>
    </message>
    <message id="%1 lists no image file.">
        <source></source>
        <translation>%1 führt keine Bilddatei auf.</translation>
    </message>
    <message id="Give a column &quot;file&quot; with the images&apos; paths, and a column &quot;label&quot; if there are labels.">
        <source></source>
        <translation>Geben Sie eine Spalte &quot;file&quot; mit den Bildpfaden an und, falls es Labels gibt, eine Spalte &quot;label&quot;.</translation>
    </message>
    <message id="%1 has no column headed &quot;label&quot;, so its images count as unlabelled.">
        <source></source>
        <translation>%1 hat keine Spalte &quot;label&quot;, daher gelten die Bilder als ungelabelt.</translation>
    </message>
    <message id="The mask %1 has the value %2, which is none of the model&apos;s classes.">
        <source></source>
        <translation>Die Maske %1 hat den Wert %2, der keine Klasse des Modells ist.</translation>
    </message>
    <message id="Give each pixel a class from 0 to %1, or 255 to leave it out.">
        <source></source>
        <translation>Geben Sie jedem Pixel eine Klasse von 0 bis %1 oder 255, um es auszulassen.</translation>
    </message>
    <message id="Give each file&apos;s path from the folder that holds the list, and remove rows that are not samples.">
        <source></source>
        <translation>Geben Sie jeden Pfad relativ zum Ordner der Liste an und entfernen Sie Zeilen, die keine Beispiele sind.</translation>
    </message>
    <message id="Opening the training data in Python">
        <source></source>
        <translation>Trainingsdaten werden in Python geöffnet</translation>
    </message>
    <message id="%1 is not a Zarr store.">
        <source></source>
        <translation>%1 ist kein Zarr-Store.</translation>
    </message>
    <message id="%1 is neither a JSON object nor a text.">
        <source></source>
        <translation>%1 ist weder ein JSON-Objekt noch ein Text.</translation>
    </message>
    <message id="Write one object on each line, such as {&quot;text&quot;: &quot;…&quot;}.">
        <source></source>
        <translation>Schreiben Sie ein Objekt pro Zeile, etwa {&quot;text&quot;: &quot;…&quot;}.</translation>
    </message>
    <message id="%1: there is no file &quot;%2&quot;.">
        <source></source>
        <translation>%1: Es gibt keine Datei „%2“.</translation>
    </message>
    <message id="%1 has %2 cells, but the table has %3 columns." numerus="yes">
        <source></source>
        <translation>
            <numerusform>%1 hat %2 Zellen, aber die Tabelle hat %3 Spalte.</numerusform>
            <numerusform>%1 hat %2 Zellen, aber die Tabelle hat %3 Spalten.</numerusform>
        </translation>
    </message>
    <message id="Put quotation marks round any cell that holds the separator.">
        <source></source>
        <translation>Setzen Sie Zellen, die das Trennzeichen enthalten, in Anführungszeichen.</translation>
    </message>
    <message id="%1 is not valid JSON.">
        <source></source>
        <translation>%1 ist kein gültiges JSON.</translation>
    </message>
    <message id="%1 has no column &quot;%2&quot;.">
        <source></source>
        <translation>%1 hat keine Spalte „%2“.</translation>
    </message>
    <message id="%1, line %2">
        <source></source>
        <translation>%1, Zeile %2</translation>
    </message>
    <message id="The sample %1 has NaN or an infinity in &quot;%2&quot;.">
        <source></source>
        <translation>Das Beispiel %1 enthält in „%2“ NaN oder unendliche Werte.</translation>
    </message>
    <message id="Repair the sample, or remove it.">
        <source></source>
        <translation>Korrigieren oder entfernen Sie das Beispiel.</translation>
    </message>
    <message id="The sample %1 has another shape than the one before it.">
        <source></source>
        <translation>Das Beispiel %1 hat eine andere Form als das vorherige.</translation>
    </message>
    <message id="Crop the samples to one size, or set batch_size to 1.">
        <source></source>
        <translation>Schneiden Sie die Beispiele auf eine Größe zu oder setzen Sie batch_size auf 1.</translation>
    </message>
    <message id="The sample %1 has a size that the model was not exported for. It needs %2.">
        <source></source>
        <translation>Das Beispiel %1 hat eine Größe, für die das Modell nicht exportiert wurde. Es braucht %2.</translation>
    </message>
    <message id="Resize the samples, or export the model with an example of their size.">
        <source></source>
        <translation>Ändern Sie die Größe der Beispiele, oder exportieren Sie das Modell mit einem Beispiel ihrer Größe.</translation>
    </message>
    <message id="The model cannot take texts of %1 tokens.">
        <source></source>
        <translation>Das Modell kann keine Texte mit %1 Tokens verarbeiten.</translation>
    </message>
    <message id="Give a maximum length of %1 or less.">
        <source></source>
        <translation>Geben Sie eine Maximallänge von höchstens %1 an.</translation>
    </message>
    <message id="a column&apos;s title or number">
        <source></source>
        <translation>Titel oder Nummer einer Spalte</translation>
    </message>
    <message id="an object from your labels to classes">
        <source></source>
        <translation>ein Objekt, das Ihren Labels Klassen zuordnet</translation>
    </message>
    <message id="The model does not take text alone: its inputs are %1.">
        <source></source>
        <translation>Das Modell kommt nicht mit Text allein aus: Seine Eingaben sind %1.</translation>
    </message>
    <message id="&quot;%1&quot; with &quot;%2&quot;">
        <source></source>
        <translation>„%1“ mit „%2“</translation>
    </message>
    <message id="&quot;%1&quot;">
        <source></source>
        <translation>„%1“</translation>
    </message>
    <message id="%1: the text is the column %2, and the label &quot;%3&quot;.">
        <source></source>
        <translation>%1: Der Text steht in Spalte %2, das Label in „%3“.</translation>
    </message>
    <message id="%1: the text is the column %2, and no column is taken as the label.">
        <source></source>
        <translation>%1: Der Text steht in Spalte %2; keine Spalte dient als Label.</translation>
    </message>
    <message id="These lines of %1 have no text, and are left out: %2.">
        <source></source>
        <translation>Diese Zeilen von %1 enthalten keinen Text und werden ausgelassen: %2.</translation>
    </message>
    <message id="%1 has a word without a tag.">
        <source></source>
        <translation>%1 hat ein Wort ohne Tag.</translation>
    </message>
    <message id="Write a word and its tag on each line, and leave a line empty after each sentence.">
        <source></source>
        <translation>Schreiben Sie in jede Zeile ein Wort und sein Tag, und lassen Sie nach jedem Satz eine Zeile leer.</translation>
    </message>
    <message id="The tags of %1 are numbers, and data sets often number them otherwise than the model, which has: %2.">
        <source></source>
        <translation>Die Tags von %1 sind Zahlen, und Datensätze zählen sie oft anders als das Modell. Dieses hat: %2.</translation>
    </message>
    <message id="Say which class each number means%s, or that they count the model&apos;s from 0%s.">
        <source></source>
        <translation>Geben Sie an, welche Klasse jede Zahl meint%s, oder dass sie die des Modells ab 0 zählen%s.</translation>
    </message>
    <message id="%1 has %2 words, but %3 tags." numerus="yes">
        <source></source>
        <translation>
            <numerusform>%1 hat %2 Wörter, aber %3 Tag.</numerusform>
            <numerusform>%1 hat %2 Wörter, aber %3 Tags.</numerusform>
        </translation>
    </message>
    <message id="Give one tag for each word.">
        <source></source>
        <translation>Geben Sie ein Tag pro Wort an.</translation>
    </message>
    <message id="%1 is read as running text: %2 tokens, in windows of %3.">
        <source></source>
        <translation>%1 wird als Fließtext gelesen: %2 Tokens, in Fenstern zu je %3.</translation>
    </message>
    <message id="Texts in %1 that are cut to %2 tokens: %3 of %4.">
        <source></source>
        <translation>Texte in %1, die auf %2 Token gekürzt werden: %3 von %4.</translation>
    </message>
    <message id="The model has no tokenizer, so it cannot be given text.">
        <source></source>
        <translation>Das Modell hat keinen Tokenizer und kann daher keinen Text annehmen.</translation>
    </message>
    <message id="Save its tokenizer into the folder that holds the model, with save_pretrained, or give token ids as an .npz file.">
        <source></source>
        <translation>Speichern Sie den Tokenizer mit save_pretrained im Ordner des Modells oder geben Sie Token-IDs als .npz-Datei an.</translation>
    </message>
    <message id="%1 is not a chat.">
        <source></source>
        <translation>%1 ist kein Chat.</translation>
    </message>
    <message id="Write its messages as [{&quot;role&quot;: &quot;user&quot;, &quot;content&quot;: &quot;…&quot;}, …].">
        <source></source>
        <translation>Schreiben Sie die Nachrichten als [{&quot;role&quot;: &quot;user&quot;, &quot;content&quot;: &quot;…&quot;}, …].</translation>
    </message>
    <message id="%1 holds chats, but the model has no chat template.">
        <source></source>
        <translation>%1 enthält Chats, aber das Modell hat keine Chat-Vorlage.</translation>
    </message>
    <message id="Give plain text, or open the model&apos;s instruction-tuned form.">
        <source></source>
        <translation>Geben Sie reinen Text an, oder öffnen Sie die auf Anweisungen trainierte Fassung des Modells.</translation>
    </message>
    <message id="Tokenizing">
        <source></source>
        <translation>Tokenisierung läuft</translation>
    </message>
    <message id="%1 is read as %2 chats, through the model&apos;s template, in %3 windows." numerus="yes">
        <source></source>
        <translation>
            <numerusform>%1 wird über die Vorlage des Modells als %2 Chat in %3 Fenstern gelesen.</numerusform>
            <numerusform>%1 wird über die Vorlage des Modells als %2 Chats in %3 Fenstern gelesen.</numerusform>
        </translation>
    </message>
    <message id="The model does not take one vector for a sample: its inputs are %1.">
        <source></source>
        <translation>Das Modell nimmt keinen einzelnen Vektor pro Beispiel an: Seine Eingaben sind %1.</translation>
    </message>
    <message id="%1 has no column &quot;%2&quot;. The model takes: %3.">
        <source></source>
        <translation>%1 hat keine Spalte „%2“. Das Modell nimmt: %3.</translation>
    </message>
    <message id="Give the columns those titles, or name the ones to take, in the model&apos;s order%s.">
        <source></source>
        <translation>Geben Sie den Spalten diese Titel, oder nennen Sie die zu verwendenden in der Reihenfolge des Modells%s.</translation>
    </message>
    <message id="%1 has %2 columns of values, but the model takes %3. They are: %4." numerus="yes">
        <source></source>
        <translation>
            <numerusform>%1 hat %2 Wertespalte, aber das Modell erwartet %3. Die Spalte ist: %4.</numerusform>
            <numerusform>%1 hat %2 Wertespalten, aber das Modell erwartet %3. Die Spalten sind: %4.</numerusform>
        </translation>
    </message>
    <message id="If one of them holds labels, head it &quot;label&quot;, or name it%s.">
        <source></source>
        <translation>Falls eine davon Labels enthält, nennen Sie sie &quot;label&quot; oder geben Sie sie an%s.</translation>
    </message>
    <message id="Name the columns to take, in the model&apos;s order%s.">
        <source></source>
        <translation>Nennen Sie die zu verwendenden Spalten in der Reihenfolge des Modells%s.</translation>
    </message>
    <message id="The columns of %1 go to the model in this order: %2.">
        <source></source>
        <translation>Die Spalten von %1 gehen in dieser Reihenfolge an das Modell: %2.</translation>
    </message>
    <message id="These columns of %1 are not used: %2.">
        <source></source>
        <translation>Diese Spalten von %1 werden nicht verwendet: %2.</translation>
    </message>
    <message id="%1: the comma in &quot;%2&quot; may mark decimals or thousands, and no other number in the table shows which.">
        <source></source>
        <translation>%1: Das Komma in „%2“ kann Dezimal- oder Tausendertrennzeichen sein, und keine andere Zahl der Tabelle klärt das.</translation>
    </message>
    <message id="Save the table with decimal points, and no thousands separators.">
        <source></source>
        <translation>Speichern Sie die Tabelle mit Dezimalpunkten und ohne Tausendertrennzeichen.</translation>
    </message>
    <message id="The labels are not used, because the model&apos;s task has no metric for them. Name its task%s, or give a metric of your own%s.">
        <source></source>
        <translation>Die Labels werden nicht verwendet, denn die Aufgabe des Modells hat keine Metrik dafür. Nennen Sie seine Aufgabe%s, oder geben Sie eine eigene Metrik an%s.</translation>
    </message>
    <message id="%1 has NaN or an infinity for sample %2.">
        <source></source>
        <translation>%1 enthält NaN oder Unendlich für Beispiel %2.</translation>
    </message>
    <message id="%1: &quot;%2&quot; in the column &quot;%3&quot; is not a number that the model can take.">
        <source></source>
        <translation>%1: „%2“ in der Spalte „%3“ ist keine Zahl, die das Modell verarbeiten kann.</translation>
    </message>
    <message id="Repair the cell, or remove the row. The table&apos;s decimal mark is &quot;%1&quot;.">
        <source></source>
        <translation>Korrigieren Sie die Zelle oder entfernen Sie die Zeile. Das Dezimaltrennzeichen der Tabelle ist „%1“.</translation>
    </message>
    <message id="The labels are all 0 or 1, so they are not used as a regressor&apos;s targets. Say that they are%s, or give a metric of your own%s.">
        <source></source>
        <translation>Die Labels sind alle 0 oder 1 und werden daher nicht als Zielwerte einer Regression verwendet. Geben Sie an, dass sie es sind%s, oder nennen Sie eine eigene Metrik%s.</translation>
    </message>
    <message id="The model predicts %1 values for a sample, but %2 gives %3." numerus="yes">
        <source></source>
        <translation>
            <numerusform>Das Modell sagt %1 Wert je Beispiel voraus, aber %2 gibt %3 an.</numerusform>
            <numerusform>Das Modell sagt %1 Werte je Beispiel voraus, aber %2 gibt %3 an.</numerusform>
        </translation>
    </message>
    <message id="Give a label for each value. Name a table&apos;s label columns with commas between%s.">
        <source></source>
        <translation>Geben Sie für jeden Wert ein Label an. Nennen Sie die Label-Spalten einer Tabelle durch Kommas getrennt%s.</translation>
    </message>
    <message id="%1 has several label columns, but a sample has one class.">
        <source></source>
        <translation>%1 hat mehrere Label-Spalten, aber ein Beispiel hat nur eine Klasse.</translation>
    </message>
    <message id="Name one column%s.">
        <source></source>
        <translation>Nennen Sie eine einzige Spalte%s.</translation>
    </message>
    <message id="Gripper">
        <source></source>
        <translation>Greifer</translation>
    </message>
    <message id="%1: %2 of its commands flip">
        <source></source>
        <translation>%1: %2 der Befehle kippen</translation>
    </message>
    <message id="Action">
        <source></source>
        <translation>Aktion</translation>
    </message>
    <message id="%1: from float, mean %2, largest %3">
        <source></source>
        <translation>%1: Abweichung von Float im Mittel %2, maximal %3</translation>
    </message>
    <message id="%1: from the demonstrations, %2 → %3">
        <source></source>
        <translation>%1: Abweichung von den Demonstrationen %2 → %3</translation>
    </message>
    <message id="%1: from the demonstrations, %2">
        <source></source>
        <translation>%1: Abweichung von den Demonstrationen %2</translation>
    </message>
    <message id="Caution">
        <source></source>
        <translation>Achtung</translation>
    </message>
    <message id="Action error on recorded samples only stands in for closed-loop success. Try the policy on the robot or in simulation.">
        <source></source>
        <translation>Der Aktionsfehler auf aufgezeichneten Beispielen ist nur ein Anhaltspunkt für den Erfolg im geschlossenen Regelkreis. Testen Sie die Policy am Roboter oder in der Simulation.</translation>
    </message>
    <message id="The model draws random choices, which ExecuTorch cannot be made to repeat, so a .pte file could not be verified.">
        <source></source>
        <translation>Das Modell trifft Zufallsentscheidungen, die sich in ExecuTorch nicht wiederholen lassen; eine .pte-Datei wäre daher nicht verifizierbar.</translation>
    </message>
    <message id="Export as .pt2.">
        <source></source>
        <translation>Exportieren Sie als .pt2.</translation>
    </message>
    <message id="%1 names code, which must not pass into a bundle: %2.">
        <source></source>
        <translation>%1 nennt Code, der nicht in ein Bundle gelangen darf: %2.</translation>
    </message>
    <message id="Save it again as a plain dictionary of tensors.">
        <source></source>
        <translation>Speichern Sie die Datei erneut als reines Dictionary von Tensoren.</translation>
    </message>
    <message id="%1 has changed since it was exported, so it is kept as %2.">
        <source></source>
        <translation>%1 wurde seit dem Export geändert und bleibt daher als %2 erhalten.</translation>
    </message>
    <message id="Choose a new folder for the bundle.">
        <source></source>
        <translation>Wählen Sie einen neuen Ordner für das Bundle.</translation>
    </message>
    <message id="No output folder is given.">
        <source></source>
        <translation>Es ist kein Ausgabeordner angegeben.</translation>
    </message>
    <message id="The output folder %1 is, or holds, %2.">
        <source></source>
        <translation>Der Ausgabeordner %1 ist oder enthält %2.</translation>
    </message>
    <message id="%1 is a file, not a folder.">
        <source></source>
        <translation>%1 ist eine Datei, kein Ordner.</translation>
    </message>
    <message id="%1 exists and is not a bundle that Bitpress wrote, so it is never replaced.">
        <source></source>
        <translation>%1 existiert und ist kein von Bitpress geschriebenes Bundle. Es wird daher nie ersetzt.</translation>
    </message>
    <message id="%1 is not a part of the bundle there, and the new bundle needs its name.">
        <source></source>
        <translation>%1 gehört nicht zu dem Bundle dort, und das neue Bundle braucht diesen Namen.</translation>
    </message>
    <message id="Rename it, or choose a new folder for the bundle.">
        <source></source>
        <translation>Benennen Sie die Datei um, oder wählen Sie einen neuen Ordner für das Bundle.</translation>
    </message>
    <message id="%1 holds a bundle already.">
        <source></source>
        <translation>%1 enthält schon ein Bundle.</translation>
    </message>
    <message id="Choose a new folder, or ask for it to be replaced%s.">
        <source></source>
        <translation>Wählen Sie einen neuen Ordner oder lassen Sie das Bundle ersetzen%s.</translation>
    </message>
    <message id="an int8 .pt2 is fast only under torch.compile, which was not run">
        <source></source>
        <translation>eine int8-.pt2 ist nur mit torch.compile schnell, das nicht ausgeführt wurde</translation>
    </message>
    <message id="the model draws random choices, which torch.compile draws differently">
        <source></source>
        <translation>das Modell trifft Zufallsentscheidungen, die mit torch.compile anders ausfallen</translation>
    </message>
    <message id="PyTorch, compiled (.pt2)">
        <source></source>
        <translation>PyTorch, kompiliert (.pt2)</translation>
    </message>
    <message id="PyTorch or VersatIL (.pt2)">
        <source></source>
        <translation>PyTorch oder VersatIL (.pt2)</translation>
    </message>
    <message id="Compiling on the device with torch.compile">
        <source></source>
        <translation>Auf dem Gerät wird mit torch.compile kompiliert</translation>
    </message>
    <message id="The file cannot run on a device, because %1.">
        <source></source>
        <translation>Die Datei kann nicht auf einem Gerät laufen: %1.</translation>
    </message>
    <message id="Bitpress does not compile a .pt2 with a cache">
        <source></source>
        <translation>Bitpress kompiliert keine .pt2 mit Cache</translation>
    </message>
    <message id="a compiled model&apos;s state cannot be reset">
        <source></source>
        <translation>der Zustand eines kompilierten Modells lässt sich nicht zurücksetzen</translation>
    </message>
    <message id="torch.compile is not available (%1)">
        <source></source>
        <translation>torch.compile ist nicht verfügbar (%1)</translation>
    </message>
    <message id="These operators cannot be exported in this format: %1.">
        <source></source>
        <translation>Diese Operatoren lassen sich in diesem Format nicht exportieren: %1.</translation>
    </message>
    <message id="%1 PyTorch may be able to decompose them, but Python is not available. %2">
        <source></source>
        <translation>%1 PyTorch kann sie vielleicht zerlegen, aber Python ist nicht verfügbar. %2</translation>
    </message>
    <message id="Choose a Python that has torch%s, or export as .pt2, which holds any operator.">
        <source></source>
        <translation>Wählen Sie ein Python mit torch%s, oder exportieren Sie als .pt2, das jeden Operator aufnimmt.</translation>
    </message>
    <message id="Move them out of the model, into the code around it, or export as .pt2, which holds any operator.">
        <source></source>
        <translation>Verlagern Sie sie aus dem Modell in den umgebenden Code, oder exportieren Sie als .pt2, das jeden Operator aufnimmt.</translation>
    </message>
    <message id="The ONNX checker refuses the model: %1">
        <source></source>
        <translation>Der ONNX-Checker lehnt das Modell ab: %1</translation>
    </message>
    <message id="Export as .pt2, and please report this.">
        <source></source>
        <translation>Exportieren Sie als .pt2 und melden Sie bitte diesen Fehler.</translation>
    </message>
    <message id="%1 holds no expected outputs.">
        <source></source>
        <translation>%1 enthält keine erwarteten Ausgaben.</translation>
    </message>
    <message id="Export the bundle again.">
        <source></source>
        <translation>Exportieren Sie das Bundle erneut.</translation>
    </message>
    <message id="%1 lacks a value, or has one of the wrong type.">
        <source></source>
        <translation>In %1 fehlt ein Wert, oder einer hat den falschen Typ.</translation>
    </message>
    <message id="%1, batch %2, threads: %3">
        <source></source>
        <translation>%1, Batch %2, Threads: %3</translation>
    </message>
    <message id="%1 ms (%2)">
        <source></source>
        <translation>%1 ms (%2)</translation>
    </message>
    <message id="%1 → %2 ms, %3× faster (%4)">
        <source></source>
        <translation>%1 → %2 ms, %3× schneller (%4)</translation>
    </message>
    <message id="%1 → %2 ms, %3× slower (%4)">
        <source></source>
        <translation>%1 → %2 ms, %3× langsamer (%4)</translation>
    </message>
    <message id="%1 tokens a second, %2× as fast (%3)">
        <source></source>
        <translation>%1 Tokens je Sekunde, %2× so schnell (%3)</translation>
    </message>
    <message id="%1 tokens a second (%2)">
        <source></source>
        <translation>%1 Tokens je Sekunde (%2)</translation>
    </message>
    <message id="First token">
        <source></source>
        <translation>Erstes Token</translation>
    </message>
    <message id="%1 ms, after a prompt of %2 tokens">
        <source></source>
        <translation>%1 ms, nach einem Prompt von %2 Tokens</translation>
    </message>
    <message id="keeps to %1 Hz: of %2 ms, the median call takes %3 and the worst of %4 takes %5">
        <source></source>
        <translation>hält %1 Hz ein: Von %2 ms braucht ein Aufruf im Median %3, der langsamste von %4 braucht %5</translation>
    </message>
    <message id="misses %1 Hz: of %2 ms, the median call takes %3 and the worst of %4 takes %5">
        <source></source>
        <translation>verfehlt %1 Hz: Von %2 ms braucht ein Aufruf im Median %3, der langsamste von %4 braucht %5</translation>
    </message>
    <message id="%1, %2">
        <source></source>
        <translation>%1, %2</translation>
    </message>
    <message id="%1 in %2">
        <source></source>
        <translation>%1 mit %2</translation>
    </message>
    <message id="%1 folded">
        <source></source>
        <translation>%1 fusioniert</translation>
    </message>
    <message id="%1 in float">
        <source></source>
        <translation>%1 in Float</translation>
    </message>
    <message id="Layers">
        <source></source>
        <translation>Schichten</translation>
    </message>
    <message id="raised to %1: %2">
        <source></source>
        <translation>angehoben auf %1: %2</translation>
    </message>
    <message id="First token after %1 ms">
        <source></source>
        <translation>Erstes Token nach %1 ms</translation>
    </message>
    <message id="%1 tokens at %2 a second, the first after %3 ms">
        <source></source>
        <translation>%1 Tokens mit %2 je Sekunde, das erste nach %3 ms</translation>
    </message>
    <message id="on %1 samples, simulated in %2" numerus="yes">
        <source></source>
        <translation>
            <numerusform>an %1 Beispiel, simuliert in %2</numerusform>
            <numerusform>an %1 Beispielen, simuliert in %2</numerusform>
        </translation>
    </message>
    <message id="on %1 samples, with %2" numerus="yes">
        <source></source>
        <translation>
            <numerusform>an %1 Beispiel, mit %2</numerusform>
            <numerusform>an %1 Beispielen, mit %2</numerusform>
        </translation>
    </message>
    <message id="Mismatch">
        <source></source>
        <translation>Abweichung</translation>
    </message>
    <message id="File">
        <source></source>
        <translation>Datei</translation>
    </message>
    <message id="computes what was simulated: %1">
        <source></source>
        <translation>rechnet wie simuliert: %1</translation>
    </message>
    <message id="Accuracy is unchecked">
        <source></source>
        <translation>Die Genauigkeit ist ungeprüft</translation>
    </message>
    <message id="Only a metric of your own can judge a signal of varying length.">
        <source></source>
        <translation>Ein Signal wechselnder Länge kann nur eine eigene Metrik beurteilen.</translation>
    </message>
    <message id="There were no samples to judge it on. Give some to find out.">
        <source></source>
        <translation>Es gab keine Beispiele zur Beurteilung. Geben Sie welche an, um sie zu prüfen.</translation>
    </message>
    <message id="The bundle was written without a verdict. Compare it to find out.">
        <source></source>
        <translation>Das Bundle wurde ohne Urteil geschrieben. Ein Vergleich zeigt die Genauigkeit.</translation>
    </message>
    <message id="%1, on %2 held-out samples" numerus="yes">
        <source></source>
        <translation>
            <numerusform>%1, auf %2 zurückgehaltenen Beispiel</numerusform>
            <numerusform>%1, auf %2 zurückgehaltenen Beispielen</numerusform>
        </translation>
    </message>
    <message id="No budget was set">
        <source></source>
        <translation>Es war kein Budget gesetzt</translation>
    </message>
    <message id="%1.">
        <source></source>
        <translation>%1.</translation>
    </message>
    <message id="Accuracy is kept">
        <source></source>
        <translation>Die Genauigkeit bleibt erhalten</translation>
    </message>
    <message id="Accuracy is lost">
        <source></source>
        <translation>Die Genauigkeit geht verloren</translation>
    </message>
    <message id="%1; the budget is %2.">
        <source></source>
        <translation>%1; das Budget ist %2.</translation>
    </message>
    <message id="Verdict">
        <source></source>
        <translation>Urteil</translation>
    </message>
    <message id="%1. %2">
        <source></source>
        <translation>%1. %2</translation>
    </message>
    <message id="Speed">
        <source></source>
        <translation>Tempo</translation>
    </message>
    <message id="not measured: %1">
        <source></source>
        <translation>nicht gemessen: %1</translation>
    </message>
    <message id="Control">
        <source></source>
        <translation>Regelung</translation>
    </message>
    <message id="%1, the mean cosine similarity between two embeddings">
        <source></source>
        <translation>%1, die mittlere Kosinus-Ähnlichkeit zweier Embeddings</translation>
    </message>
    <message id="%1 (95% interval %2 to %3)">
        <source></source>
        <translation>%1 (95%-Intervall %2 bis %3)</translation>
    </message>
    <message id="%1 → %2">
        <source></source>
        <translation>%1 → %2</translation>
    </message>
    <message id="%1 → %2, %3 points (95% interval %4 to %5)">
        <source></source>
        <translation>%1 → %2, %3 Punkte (95%-Intervall %4 bis %5)</translation>
    </message>
    <message id="%1 → %2, %3% (95% interval %4 to %5)">
        <source></source>
        <translation>%1 → %2, %3% (95%-Intervall %4 bis %5)</translation>
    </message>
    <message id="points of F1 lost">
        <source></source>
        <translation>Punkte F1 verloren</translation>
    </message>
    <message id="Agreement">
        <source></source>
        <translation>Übereinstimmung</translation>
    </message>
    <message id="%1 of top classes are the same">
        <source></source>
        <translation>%1 der Top-Klassen sind gleich</translation>
    </message>
    <message id="Cosine">
        <source></source>
        <translation>Kosinus</translation>
    </message>
    <message id="%1 between the two embeddings of a sample">
        <source></source>
        <translation>%1 zwischen den beiden Embeddings eines Beispiels</translation>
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
        <translation>Fehler</translation>
    </message>
    <message id="%1: mean %2, largest %3, SQNR %4 dB">
        <source></source>
        <translation>%1: im Mittel %2, maximal %3, SQNR %4 dB</translation>
    </message>
    <message id="SQNR %1 dB on %2, and %3 dB on this machine">
        <source></source>
        <translation>SQNR %1 dB mit %2 und %3 dB auf diesem Rechner</translation>
    </message>
    <message id="Size">
        <source></source>
        <translation>Größe</translation>
    </message>
    <message id="%1 → %2, %3 of float">
        <source></source>
        <translation>%1 → %2, das %3-Fache von Float</translation>
    </message>
    <message id="Download">
        <source></source>
        <translation>Download</translation>
    </message>
    <message id="%1, of which the new size is %2">
        <source></source>
        <translation>%1, davon beträgt die neue Größe %2</translation>
    </message>
    <message id="Measured">
        <source></source>
        <translation>Gemessen</translation>
    </message>
    <message id="Raised">
        <source></source>
        <translation>Angehoben</translation>
    </message>
    <message id="Needs">
        <source></source>
        <translation>Benötigt</translation>
    </message>
    <message id="%1 or newer">
        <source></source>
        <translation>%1 oder neuer</translation>
    </message>
    <message id="Device">
        <source></source>
        <translation>Gerät</translation>
    </message>
    <message id="The file is slower than the float model on the device.">
        <source></source>
        <translation>Auf dem Gerät ist die Datei langsamer als das Float-Modell.</translation>
    </message>
    <message id="On the device the file %1.">
        <source></source>
        <translation>Auf dem Gerät gilt: Die Datei %1.</translation>
    </message>
    <message id="The model is far worse than the float one: %1.">
        <source></source>
        <translation>Das Modell ist weit schlechter als das Float-Modell: %1.</translation>
    </message>
    <message id="The outputs are far from the float model&apos;s (SQNR %1 dB). Give samples to find out what that costs.">
        <source></source>
        <translation>Die Ausgaben weichen stark vom Float-Modell ab (SQNR %1 dB). Geben Sie Beispiele an, um die Folgen zu messen.</translation>
    </message>
    <message id="Accuracy">
        <source></source>
        <translation>Genauigkeit</translation>
    </message>
    <message id="Delegated">
        <source></source>
        <translation>Delegiert</translation>
    </message>
    <message id="%1 of %2 operators run on XNNPACK, in %3 pieces" numerus="yes">
        <source></source>
        <translation>
            <numerusform>%1 von %2 Operatoren laufen auf XNNPACK, in %3 Partition</numerusform>
            <numerusform>%1 von %2 Operatoren laufen auf XNNPACK, in %3 Partitionen</numerusform>
        </translation>
    </message>
    <message id="The file is no smaller than the float model: its scales and extra nodes outweigh what is saved on so few weights.">
        <source></source>
        <translation>Die Datei ist nicht kleiner als das Float-Modell: Skalierungsfaktoren und zusätzliche Knoten überwiegen die Ersparnis bei so wenigen Gewichten.</translation>
    </message>
    <message id="The file is slower than the float model on this machine.">
        <source></source>
        <translation>Die Datei ist auf diesem Rechner langsamer als das Float-Modell.</translation>
    </message>
    <message id="The file is slower than the float model on this machine. Its time goes to: %1.">
        <source></source>
        <translation>Die Datei ist auf diesem Rechner langsamer als das Float-Modell. Die Zeit entfällt auf: %1.</translation>
    </message>
    <message id="On this machine the file %1.">
        <source></source>
        <translation>Auf diesem Rechner gilt: Die Datei %1.</translation>
    </message>
    <message id="XNNPACK did not take these, so they run on slow kernels: %1.">
        <source></source>
        <translation>XNNPACK hat diese nicht übernommen, daher laufen sie auf langsamen Kerneln: %1.</translation>
    </message>
    <message id="%1 is not a Hugging Face text classifier with its tokenizer.">
        <source></source>
        <translation>%1 ist kein Hugging-Face-Textklassifikator mit Tokenizer.</translation>
    </message>
    <message id="Give such a folder, or choose the preset &quot;dynamic&quot;.">
        <source></source>
        <translation>Geben Sie einen solchen Ordner an oder wählen Sie das Preset &quot;dynamic&quot;.</translation>
    </message>
    <message id="The files take no token_type_ids, so they are for single texts, not pairs.">
        <source></source>
        <translation>Die Dateien nehmen keine token_type_ids an und eignen sich daher für einzelne Texte, nicht für Paare.</translation>
    </message>
    <message id="%1 is in the hub&apos;s cache, which is not for adding files to.">
        <source></source>
        <translation>%1 liegt im Hub-Cache, dem keine Dateien hinzugefügt werden sollen.</translation>
    </message>
    <message id="Give an output folder instead.">
        <source></source>
        <translation>Geben Sie stattdessen einen Ausgabeordner an.</translation>
    </message>
    <message id="%1 exists already.">
        <source></source>
        <translation>%1 existiert bereits.</translation>
    </message>
    <message id="Ask for it to be replaced%s.">
        <source></source>
        <translation>Lassen Sie die Datei ersetzen%s.</translation>
    </message>
    <message id="SQNR %1 dB on %2, %3 dB simulated (%4 samples)" numerus="yes">
        <source></source>
        <translation>
            <numerusform>SQNR %1 dB mit %2, %3 dB simuliert (%4 Beispiel)</numerusform>
            <numerusform>SQNR %1 dB mit %2, %3 dB simuliert (%4 Beispiele)</numerusform>
        </translation>
    </message>
    <message id="%1, in %2 steps with the cache">
        <source></source>
        <translation>%1, in %2 Schritten mit dem Cache</translation>
    </message>
    <message id="%1, and at %2 other sizes" numerus="yes">
        <source></source>
        <translation>
            <numerusform>%1, und bei %2 weiteren Größe</numerusform>
            <numerusform>%1, und bei %2 weiteren Größen</numerusform>
        </translation>
    </message>
    <message id="Verifying the written file">
        <source></source>
        <translation>Geschriebene Datei wird verifiziert</translation>
    </message>
    <message id="The outputs of the float model or of the file are NaN, infinite or all zero, so the file cannot be verified.">
        <source></source>
        <translation>Die Ausgaben des Float-Modells oder der Datei sind NaN, unendlich oder durchweg null, daher lässt sich die Datei nicht verifizieren.</translation>
    </message>
    <message id="Check the checkpoint, and how the samples are scaled.">
        <source></source>
        <translation>Prüfen Sie den Checkpoint und die Skalierung der Beispiele.</translation>
    </message>
    <message id="The file does not behave as its simulation: %1.">
        <source></source>
        <translation>Die Datei verhält sich nicht wie ihre Simulation: %1.</translation>
    </message>
    <message id="Try the other format or more samples, and please report this.">
        <source></source>
        <translation>Versuchen Sie das andere Format oder mehr Beispiele und melden Sie bitte diesen Fehler.</translation>
    </message>
    <message id="The file does not behave as its simulation: %1. Full-range weights saturate on processors without VNNI; &quot;reduce_range&quot;: true avoids that.">
        <source></source>
        <translation>Die Datei verhält sich nicht wie ihre Simulation: %1. Gewichte mit vollem Bereich führen auf Prozessoren ohne VNNI zur Sättigung; &quot;reduce_range&quot;: true vermeidet das.</translation>
    </message>
    <message id="numbers other than zero">
        <source></source>
        <translation>Zahlen ungleich null</translation>
    </message>
    <message id="%1 is damaged: %2.">
        <source></source>
        <translation>%1 ist beschädigt: %2.</translation>
    </message>
    <message id="Copy, download or save the file again.">
        <source></source>
        <translation>Kopieren oder speichern Sie die Datei erneut oder laden Sie sie neu herunter.</translation>
    </message>
    <message id="%1 is cut off: its end is missing, as after an interrupted download or copy, or while it is still being written.">
        <source></source>
        <translation>%1 ist unvollständig: Das Ende fehlt, etwa weil ein Download oder Kopiervorgang abgebrochen wurde oder die Datei noch geschrieben wird.</translation>
    </message>
    <message id="it is empty">
        <source></source>
        <translation>Die Datei ist leer</translation>
    </message>
    <message id="%1 is a Git LFS pointer, not the file itself.">
        <source></source>
        <translation>%1 ist ein Git-LFS-Zeiger, nicht die Datei selbst.</translation>
    </message>
    <message id="Run &quot;git lfs pull&quot; in its repository.">
        <source></source>
        <translation>Führen Sie &quot;git lfs pull&quot; im zugehörigen Repository aus.</translation>
    </message>
    <message id="%1 is a web page, saved in place of the file.">
        <source></source>
        <translation>%1 ist eine Webseite, die anstelle der Datei gespeichert wurde.</translation>
    </message>
    <message id="Download it again from its direct link, logged in if need be.">
        <source></source>
        <translation>Laden Sie die Datei erneut über ihren direkten Link herunter, falls nötig nach Anmeldung.</translation>
    </message>
    <message id="%1 must be a JSON object.">
        <source></source>
        <translation>%1 muss ein JSON-Objekt sein.</translation>
    </message>
    <message id="Write it in braces, with keys from: %1.">
        <source></source>
        <translation>Schreiben Sie es in geschweiften Klammern; mögliche Schlüssel: %1.</translation>
    </message>
    <message id="%1 cannot be %2.">
        <source></source>
        <translation>%1 darf nicht %2 sein.</translation>
    </message>
    <message id="%1 is missing.">
        <source></source>
        <translation>%1 fehlt.</translation>
    </message>
    <message id="Give %1.">
        <source></source>
        <translation>Erwartet: %1.</translation>
    </message>
    <message id="true or false, without quotes">
        <source></source>
        <translation>true oder false, ohne Anführungszeichen</translation>
    </message>
    <message id="a whole number from %1 to %2, without quotes">
        <source></source>
        <translation>eine ganze Zahl von %1 bis %2, ohne Anführungszeichen</translation>
    </message>
    <message id="a number from %1 to %2, without quotes">
        <source></source>
        <translation>eine Zahl von %1 bis %2, ohne Anführungszeichen</translation>
    </message>
    <message id="text in double quotes">
        <source></source>
        <translation>Text in doppelten Anführungszeichen</translation>
    </message>
    <message id="a list of texts in double quotes">
        <source></source>
        <translation>eine Liste von Texten in doppelten Anführungszeichen</translation>
    </message>
    <message id="a list of numbers">
        <source></source>
        <translation>eine Liste von Zahlen</translation>
    </message>
    <message id="%1 has format version %2, but Bitpress %3 reads up to version %4.">
        <source></source>
        <translation>%1 hat die Formatversion %2, aber Bitpress %3 liest nur bis Version %4.</translation>
    </message>
    <message id="Use a newer Bitpress.">
        <source></source>
        <translation>Verwenden Sie eine neuere Version von Bitpress.</translation>
    </message>
    <message id="%1 is not a bundle: it has no %2.">
        <source></source>
        <translation>%1 ist kein Bundle: %2 fehlt.</translation>
    </message>
    <message id="Give the folder that an export wrote.">
        <source></source>
        <translation>Geben Sie den Ordner an, den ein Export geschrieben hat.</translation>
    </message>
    <message id="[height, width] in pixels">
        <source></source>
        <translation>[Höhe, Breite] in Pixeln</translation>
    </message>
    <message id="the rate of training, such as 16000">
        <source></source>
        <translation>die Abtastrate des Trainings, etwa 16000</translation>
    </message>
    <message id="either short_side or resize, not both">
        <source></source>
        <translation>entweder short_side oder resize, nicht beides</translation>
    </message>
    <message id="a letterbox without short_side, resize and crop">
        <source></source>
        <translation>letterbox ohne short_side, resize und crop</translation>
    </message>
    <message id="long_side without resize and letterbox">
        <source></source>
        <translation>long_side ohne resize und letterbox</translation>
    </message>
    <message id="numbers above zero">
        <source></source>
        <translation>Zahlen größer als null</translation>
    </message>
    <message id="%1 does not hold plain numbers (its type is %2).">
        <source></source>
        <translation>%1 enthält keine einfachen Zahlen (der Typ ist %2).</translation>
    </message>
    <message id="Save it as an array of integers or floating-point numbers.">
        <source></source>
        <translation>Speichern Sie die Daten als Array von Ganz- oder Gleitkommazahlen.</translation>
    </message>
    <message id="it is not an ONNX model">
        <source></source>
        <translation>Die Datei ist kein ONNX-Modell</translation>
    </message>
    <message id="Export the model again with torch.export.export and torch.export.save, in torch 2.9 or newer.">
        <source></source>
        <translation>Exportieren Sie das Modell erneut mit torch.export.export und torch.export.save, mit torch 2.9 oder neuer.</translation>
    </message>
    <message id="%1 was written by torch %2, in a format that Bitpress, built on torch %3, cannot read.">
        <source></source>
        <translation>%1 wurde von torch %2 in einem Format geschrieben, das Bitpress (auf Basis von torch %3) nicht lesen kann.</translation>
    </message>
    <message id="Export the model again with torch %1.">
        <source></source>
        <translation>Exportieren Sie das Modell erneut mit torch %1.</translation>
    </message>
    <message id="%1 was written by torch.save and holds no graph.">
        <source></source>
        <translation>%1 wurde mit torch.save geschrieben und enthält keinen Graphen.</translation>
    </message>
    <message id="Give it the ending .pt, and open it with its architecture.">
        <source></source>
        <translation>Geben Sie der Datei die Endung .pt und öffnen Sie sie mit ihrer Architektur.</translation>
    </message>
    <message id="%1 holds no exported program.">
        <source></source>
        <translation>%1 enthält kein exportiertes Programm.</translation>
    </message>
    <message id="%1 has the layout of torch 2.8 or older, which pickles its weights; Bitpress is built on torch %2.">
        <source></source>
        <translation>%1 hat den Aufbau von torch 2.8 oder älter, mit Gewichten als Pickle; Bitpress basiert auf torch %2.</translation>
    </message>
    <message id="%1 uses %2, which Bitpress cannot handle.">
        <source></source>
        <translation>%1 verwendet etwas, das Bitpress nicht verarbeiten kann: %2.</translation>
    </message>
    <message id="Export the plain float model instead.">
        <source></source>
        <translation>Exportieren Sie stattdessen das reine Float-Modell.</translation>
    </message>
    <message id="its description of the model cannot be read">
        <source></source>
        <translation>Die Modellbeschreibung ist nicht lesbar</translation>
    </message>
    <message id="%1 is a TorchScript file, which Bitpress cannot run.">
        <source></source>
        <translation>%1 ist eine TorchScript-Datei, die Bitpress nicht ausführen kann.</translation>
    </message>
    <message id="%1 is a spreadsheet workbook, not a text table.">
        <source></source>
        <translation>%1 ist eine Arbeitsmappe, keine Texttabelle.</translation>
    </message>
    <message id="Save it as CSV, or as .xlsx with that ending.">
        <source></source>
        <translation>Speichern Sie sie als CSV oder als .xlsx mit dieser Endung.</translation>
    </message>
    <message id="%1 is compressed.">
        <source></source>
        <translation>%1 ist gepackt.</translation>
    </message>
    <message id="Unpack it.">
        <source></source>
        <translation>Entpacken Sie die Datei.</translation>
    </message>
    <message id="%1 is not a text file.">
        <source></source>
        <translation>%1 ist keine Textdatei.</translation>
    </message>
    <message id="Save it as UTF-8, or name its encoding, such as utf-16le%s.">
        <source></source>
        <translation>Speichern Sie die Datei als UTF-8, oder nennen Sie ihre Kodierung, etwa utf-16le%s.</translation>
    </message>
    <message id="%1, line %2: a quotation mark is never closed.">
        <source></source>
        <translation>%1, Zeile %2: Ein Anführungszeichen wird nie geschlossen.</translation>
    </message>
    <message id="Close it, or remove it.">
        <source></source>
        <translation>Schließen oder entfernen Sie es.</translation>
    </message>
    <message id="its header has an impossible size">
        <source></source>
        <translation>Der Header hat eine unmögliche Größe</translation>
    </message>
    <message id="its header cannot be read">
        <source></source>
        <translation>Der Header ist nicht lesbar</translation>
    </message>
    <message id="%1 was saved on a big-endian machine.">
        <source></source>
        <translation>%1 wurde auf einem Big-Endian-Rechner gespeichert.</translation>
    </message>
    <message id="Load it with torch.load on this one, and save it again.">
        <source></source>
        <translation>Laden Sie die Datei auf diesem Rechner mit torch.load und speichern Sie sie erneut.</translation>
    </message>
    <message id="%1 is a zip archive, but not one from torch.save.">
        <source></source>
        <translation>%1 ist ein ZIP-Archiv, stammt aber nicht von torch.save.</translation>
    </message>
    <message id="If torch.export.save wrote it, give it the ending .pt2; else unpack it.">
        <source></source>
        <translation>Falls es von torch.export.save stammt, geben Sie ihm die Endung .pt2; andernfalls entpacken Sie es.</translation>
    </message>
    <message id="%1 is a plain Python pickle, not a file from torch.save.">
        <source></source>
        <translation>%1 ist ein einfaches Python-Pickle, keine Datei von torch.save.</translation>
    </message>
    <message id="Save the model&apos;s state_dict() with torch.save.">
        <source></source>
        <translation>Speichern Sie das state_dict() des Modells mit torch.save.</translation>
    </message>
    <message id="a tensor does not fit its data">
        <source></source>
        <translation>Ein Tensor passt nicht zu seinen Daten</translation>
    </message>
    <message id="%1 keeps its weights in %2, which is missing.">
        <source></source>
        <translation>%1 hat seine Gewichte in %2, doch diese Datei fehlt.</translation>
    </message>
    <message id="epoch %1">
        <source></source>
        <translation>Epoche %1</translation>
    </message>
    <message id="step %1">
        <source></source>
        <translation>Schritt %1</translation>
    </message>
    <message id="Say which class it means, or &quot;none&quot; to leave it out; &quot;*=none&quot; leaves out all that the model lacks%s.">
        <source></source>
        <translation>Geben Sie an, welche Klasse gemeint ist, oder „none“, um sie auszulassen; „*=none“ lässt alle aus, die dem Modell fehlen%s.</translation>
    </message>
    <message id="%1: the model has no class for the category &quot;%2&quot;.">
        <source></source>
        <translation>%1: Das Modell hat keine Klasse für die Kategorie „%2“.</translation>
    </message>
    <message id="%1 %2">
        <source></source>
        <translation>%1 %2</translation>
    </message>
    <message id="%1 is a file for llama.cpp or OpenVINO, which Bitpress can compare with others, but not open.">
        <source></source>
        <translation>%1 ist eine Datei für llama.cpp oder OpenVINO, die Bitpress mit anderen vergleichen, aber nicht öffnen kann.</translation>
    </message>
    <message id="%1 is neither a PyTorch checkpoint nor a safetensors file.">
        <source></source>
        <translation>%1 ist weder ein PyTorch-Checkpoint noch eine safetensors-Datei.</translation>
    </message>
    <message id="Unpack it if it is an archive, or save the weights with torch.save.">
        <source></source>
        <translation>Entpacken Sie die Datei, falls sie ein Archiv ist, oder speichern Sie die Gewichte mit torch.save.</translation>
    </message>
    <message id="it has no weight_map">
        <source></source>
        <translation>weight_map fehlt</translation>
    </message>
    <message id="it names a shard outside its folder">
        <source></source>
        <translation>Die Datei verweist auf einen Shard außerhalb ihres Ordners</translation>
    </message>
    <message id="%1 lacks its shard %2.">
        <source></source>
        <translation>Zu %1 fehlt der Shard %2.</translation>
    </message>
    <message id="Bitpress cannot read values of the type %1.">
        <source></source>
        <translation>Bitpress kann Werte vom Typ %1 nicht lesen.</translation>
    </message>
    <message id="Use the checkpoint with the model&apos;s float weights.">
        <source></source>
        <translation>Verwenden Sie den Checkpoint mit den Float-Gewichten des Modells.</translation>
    </message>
    <message id="%1 is not valid YAML: %2, in line %3.">
        <source></source>
        <translation>%1 ist kein gültiges YAML: %2, in Zeile %3.</translation>
    </message>
    <message id="Correct that line; YAML is indented with spaces, not tabs.">
        <source></source>
        <translation>Korrigieren Sie diese Zeile; YAML wird mit Leerzeichen eingerückt, nicht mit Tabulatoren.</translation>
    </message>
    <message id="%1 has the key &quot;%2&quot; twice.">
        <source></source>
        <translation>%1 enthält den Schlüssel &quot;%2&quot; doppelt.</translation>
    </message>
    <message id="it is not a zip archive">
        <source></source>
        <translation>Die Datei ist kein ZIP-Archiv</translation>
    </message>
    <message id="its list of entries cannot be read">
        <source></source>
        <translation>Die Liste der Einträge ist nicht lesbar</translation>
    </message>
    <message id="it lacks the entry %1">
        <source></source>
        <translation>Der Eintrag %1 fehlt</translation>
    </message>
    <message id="%1 uses a rare kind of zip compression.">
        <source></source>
        <translation>%1 verwendet eine seltene Art der ZIP-Kompression.</translation>
    </message>
    <message id="Save it again uncompressed, or with deflate.">
        <source></source>
        <translation>Speichern Sie die Datei erneut, unkomprimiert oder mit Deflate.</translation>
    </message>
    <message id="the entry %1 lies outside the file">
        <source></source>
        <translation>Der Eintrag %1 liegt außerhalb der Datei</translation>
    </message>
    <message id="the entry %1 fails its checksum">
        <source></source>
        <translation>Die Prüfsumme des Eintrags %1 stimmt nicht</translation>
    </message>
    <message id="The input &quot;%1&quot; is a number, not a tensor.">
        <source></source>
        <translation>Die Eingabe „%1“ ist eine Zahl, kein Tensor.</translation>
    </message>
    <message id="Export the model with that input fixed, or as a tensor.">
        <source></source>
        <translation>Exportieren Sie das Modell mit dieser Eingabe als festem Wert oder als Tensor.</translation>
    </message>
    <message id="An action chunk of %1 values cannot be compared with one of %2." numerus="yes">
        <source></source>
        <translation>
            <numerusform>Ein Aktions-Chunk mit %1 Wert lässt sich nicht mit einem der Länge %2 vergleichen.</numerusform>
            <numerusform>Ein Aktions-Chunk mit %1 Werten lässt sich nicht mit einem der Länge %2 vergleichen.</numerusform>
        </translation>
    </message>
    <message id="Give demonstrated actions in the shape of the policy&apos;s output.">
        <source></source>
        <translation>Geben Sie die demonstrierten Aktionen in der Form der Policy-Ausgabe an.</translation>
    </message>
    <message id="The outputs differ in number or shape from the float model&apos;s.">
        <source></source>
        <translation>Die Ausgaben weichen in Anzahl oder Form von denen des Float-Modells ab.</translation>
    </message>
    <message id="If their sizes depend on the values, leave the layers that decide them in float.">
        <source></source>
        <translation>Falls ihre Größen von den Werten abhängen, belassen Sie die dafür maßgeblichen Schichten in Float.</translation>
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
        <translation>Klassifikation</translation>
    </message>
    <message id="F1">
        <source></source>
        <translation>F1</translation>
    </message>
    <message id="Perplexity">
        <source></source>
        <translation>Perplexität</translation>
    </message>
    <message id="Demo error">
        <source></source>
        <translation>Demo-Fehler</translation>
    </message>
    <message id="Change in the error from the demonstrations">
        <source></source>
        <translation>Änderung des Fehlers gegenüber den Demonstrationen</translation>
    </message>
    <message id="The model&apos;s outputs are not the actions of a policy as described.">
        <source></source>
        <translation>Die Ausgaben des Modells sind nicht die beschriebenen Aktionen einer Policy.</translation>
    </message>
    <message id="Each output must be [batch, steps, dimensions] or [batch, dimensions], and a model card must list one action for each.">
        <source></source>
        <translation>Jede Ausgabe muss die Form [Batch, Schritte, Dimensionen] oder [Batch, Dimensionen] haben, und eine Model Card muss für jede eine Aktion aufführen.</translation>
    </message>
    <message id="Robot policy">
        <source></source>
        <translation>Roboter-Policy</translation>
    </message>
    <message id="The model card names the task &quot;%1&quot;, which does not fit the model.">
        <source></source>
        <translation>Die Model Card nennt die Aufgabe „%1“, die nicht zum Modell passt.</translation>
    </message>
    <message id="That needs the inputs input_ids and attention_mask, and a first output of [batch, tokens, classes].">
        <source></source>
        <translation>Dafür sind die Eingaben input_ids und attention_mask sowie eine erste Ausgabe der Form [Batch, Tokens, Klassen] nötig.</translation>
    </message>
    <message id="That needs a first output of [batch, classes].">
        <source></source>
        <translation>Dafür ist eine erste Ausgabe der Form [Batch, Klassen] nötig.</translation>
    </message>
    <message id="%1 holds pickled tensor types, and loading them runs whatever code they name, with your rights.">
        <source></source>
        <translation>%1 enthält Tensortypen als Pickle; beim Laden läuft jeder darin genannte Code mit Ihren Rechten.</translation>
    </message>
    <message id="Go on only if you trust it%s.">
        <source></source>
        <translation>Fahren Sie nur fort, wenn Sie der Datei vertrauen%s.</translation>
    </message>
    <message id="%1 was not written by Bitpress, so it has no report and no probe.">
        <source></source>
        <translation>%1 wurde nicht von Bitpress geschrieben und hat daher weder Bericht noch Probe.</translation>
    </message>
    <message id="Measure it against its run with &quot;bitpress-cli compare&quot;.">
        <source></source>
        <translation>Vergleichen Sie es über &quot;bitpress-cli compare&quot; mit seinem Lauf.</translation>
    </message>
    <message id="Checking the files">
        <source></source>
        <translation>Dateien werden geprüft</translation>
    </message>
    <message id="These files of %1 are missing or have changed since the export: %2.">
        <source></source>
        <translation>Diese Dateien von %1 fehlen oder wurden seit dem Export geändert: %2.</translation>
    </message>
    <message id="Copy or export the bundle again.">
        <source></source>
        <translation>Kopieren oder exportieren Sie das Bundle erneut.</translation>
    </message>
    <message id="The probe of %1 may hold your samples, so it is not sent to the device.">
        <source></source>
        <translation>Die Prüfdaten von %1 können Ihre Beispiele enthalten und werden daher nicht an das Gerät gesendet.</translation>
    </message>
    <message id="Agree to send samples there%s, or export the bundle again without keeping any.">
        <source></source>
        <translation>Erlauben Sie, Beispiele dorthin zu senden%s, oder exportieren Sie das Bundle erneut ohne Beispiele.</translation>
    </message>
    <message id="Running the probe">
        <source></source>
        <translation>Test mit den Prüfdaten läuft</translation>
    </message>
    <message id="The int8 arithmetic was simulated; this machine&apos;s integer kernels were not run.">
        <source></source>
        <translation>Die int8-Arithmetik wurde simuliert; die Integer-Kernel dieses Rechners wurden nicht ausgeführt.</translation>
    </message>
    <message id="Static int8 needs real samples to calibrate on.">
        <source></source>
        <translation>Statisches int8 braucht echte Beispiele zum Kalibrieren.</translation>
    </message>
    <message id="These settings need real samples.">
        <source></source>
        <translation>Diese Einstellungen brauchen echte Beispiele.</translation>
    </message>
    <message id="Give some that are typical of what the model will see%s.">
        <source></source>
        <translation>Geben Sie Beispiele an, die typisch für die späteren Eingaben des Modells sind%s.</translation>
    </message>
    <message id="Taking an earlier calibration">
        <source></source>
        <translation>Eine frühere Kalibrierung wird übernommen</translation>
    </message>
    <message id="The slow repairs, such as GPTQ, need real samples.">
        <source></source>
        <translation>Die langsamen Korrekturen, etwa GPTQ, brauchen echte Beispiele.</translation>
    </message>
    <message id="Give some that are typical of what the model will see%s, or remove those repairs.">
        <source></source>
        <translation>Geben Sie Beispiele an, die typisch für die späteren Eingaben des Modells sind%s, oder entfernen Sie diese Korrekturen.</translation>
    </message>
    <message id="%1, %2× as fast, %3">
        <source></source>
        <translation>%1, %2× so schnell, %3</translation>
    </message>
    <message id="%1, %2× smaller, %3">
        <source></source>
        <translation>%1, %2× kleiner, %3</translation>
    </message>
    <message id="There is no model to compare.">
        <source></source>
        <translation>Es gibt kein Modell zum Vergleichen.</translation>
    </message>
    <message id="Add at least one.">
        <source></source>
        <translation>Fügen Sie mindestens eines hinzu.</translation>
    </message>
    <message id="%1 has no model card, so its samples are prepared as for %2.">
        <source></source>
        <translation>%1 hat keine Model Card, daher werden die Beispiele wie für %2 aufbereitet.</translation>
    </message>
    <message id="%1 cannot be given the same noise as %2, so its errors include that of drawing other noise.">
        <source></source>
        <translation>%1 kann nicht dasselbe Rauschen wie %2 erhalten; die Fehler enthalten daher auch die Wirkung des anderen Rauschens.</translation>
    </message>
    <message id="%1 is timed on a batch of %2, not %3: it takes no such batch, or there are too few samples.">
        <source></source>
        <translation>Die Zeit von %1 wird mit Batchgröße %2 statt %3 gemessen: Das Modell nimmt keinen solchen Batch an, oder es gibt zu wenige Beispiele.</translation>
    </message>
    <message id="The times are the device&apos;s. Peak memory and the profiles are this machine&apos;s.">
        <source></source>
        <translation>Die Zeiten stammen vom Gerät, der Spitzenspeicher und die Profile von diesem Rechner.</translation>
    </message>
    <message id="The outputs of %1 differ in number or shape from those of %2.">
        <source></source>
        <translation>Die Ausgaben von %1 weichen in Anzahl oder Form von denen von %2 ab.</translation>
    </message>
    <message id="Compare forms of one model, or evaluate each by itself.">
        <source></source>
        <translation>Vergleichen Sie Varianten eines Modells oder evaluieren Sie jedes einzeln.</translation>
    </message>
    <message id="%1 and %2 cut the source into different samples.">
        <source></source>
        <translation>%1 und %2 zerlegen die Quelle in unterschiedliche Beispiele.</translation>
    </message>
    <message id="Give the same --max-length to both, or evaluate each by itself.">
        <source></source>
        <translation>Geben Sie für beide dieselbe --max-length an oder evaluieren Sie jedes einzeln.</translation>
    </message>
    <message id="Comparing">
        <source></source>
        <translation>Vergleich läuft</translation>
    </message>
    <message id="Only the first window is shown.">
        <source></source>
        <translation>Nur das erste Fenster wird gezeigt.</translation>
    </message>
    <message id="only a bundle or an exported file runs on a device">
        <source></source>
        <translation>auf einem Gerät läuft nur ein Bundle oder eine exportierte Datei</translation>
    </message>
    <message id="The reference cannot be timed on %1, so the speed of a model on it includes the difference between the runtimes. %2">
        <source></source>
        <translation>Die Referenz lässt sich auf %1 nicht messen; das Tempo eines Modells dort enthält daher den Unterschied der Laufzeitumgebungen. %2</translation>
    </message>
    <message id="Timing">
        <source></source>
        <translation>Zeitmessung läuft</translation>
    </message>
    <message id="The speed of a model on %1 is over that of the reference on %1 too. Their peak memory includes the difference between the runtimes.">
        <source></source>
        <translation>Das Tempo eines Modells auf %1 bezieht sich auf die Referenz, ebenfalls auf %1. Der Spitzenspeicher enthält den Unterschied der Laufzeitumgebungen.</translation>
    </message>
    <message id="Profiling">
        <source></source>
        <translation>Profiling läuft</translation>
    </message>
    <message id="The text is cut to its first %1 tokens.">
        <source></source>
        <translation>Der Text wird auf seine ersten %1 Tokens gekürzt.</translation>
    </message>
    <message id="Writing the model">
        <source></source>
        <translation>Modell wird geschrieben</translation>
    </message>
    <message id="Loading the written file">
        <source></source>
        <translation>Geschriebene Datei wird geladen</translation>
    </message>
    <message id="Compiling the int8 model with torch.compile">
        <source></source>
        <translation>int8-Modell wird mit torch.compile kompiliert</translation>
    </message>
    <message id="there are no evaluation samples">
        <source></source>
        <translation>es gibt keine Evaluierungsbeispiele</translation>
    </message>
    <message id="%1 has no int8 kernel for these layers as they are used, so they are smaller, but no faster: %2.">
        <source></source>
        <translation>%1 hat für diese Schichten, so wie sie verwendet werden, keinen int8-Kernel. Sie sind daher kleiner, aber nicht schneller: %2.</translation>
    </message>
    <message id="Writing the bundle">
        <source></source>
        <translation>Bundle wird geschrieben</translation>
    </message>
    <message id="The samples are too few to tell a mismatch from chance: %1. The file is verified on made-up inputs instead.">
        <source></source>
        <translation>Die Beispiele reichen nicht, um eine Abweichung vom Zufall zu unterscheiden: %1. Die Datei wird stattdessen mit synthetischen Eingaben verifiziert.</translation>
    </message>
    <message id="torch.compile has int8 kernels for only %1 of the %2 quantized layers; the others are smaller, but no faster.">
        <source></source>
        <translation>torch.compile hat nur für %1 der %2 quantisierten Schichten int8-Kernel; die übrigen sind kleiner, aber nicht schneller.</translation>
    </message>
    <message id="Evaluating the written file">
        <source></source>
        <translation>Geschriebene Datei wird evaluiert</translation>
    </message>
    <message id="The file computes otherwise on the device: %1.">
        <source></source>
        <translation>Auf dem Gerät rechnet die Datei anders: %1.</translation>
    </message>
    <message id="Update the runtime there, or try another execution provider.">
        <source></source>
        <translation>Aktualisieren Sie dort die Laufzeitumgebung, oder wählen Sie einen anderen Execution Provider.</translation>
    </message>
    <message id="The float model is not timed, to save memory. Give evaluation samples to have it timed too.">
        <source></source>
        <translation>Das Float-Modell wird nicht gemessen, um Speicher zu sparen. Geben Sie Bewertungsbeispiele an, damit auch es gemessen wird.</translation>
    </message>
    <message id="Compiling the float model with torch.compile">
        <source></source>
        <translation>Float-Modell wird mit torch.compile kompiliert</translation>
    </message>
    <message id="The bundle is written, and verified on this machine only. %1">
        <source></source>
        <translation>Das Bundle ist geschrieben, aber nur auf diesem Rechner geprüft. %1</translation>
    </message>
    <message id="%1 &quot;verify&quot; and &quot;compare&quot; can then run the bundle there.">
        <source></source>
        <translation>%1 Danach können „verify“ und „compare“ das Bundle dort ausführen.</translation>
    </message>
    <message id="The first choice was over the budget, with %1, so it was tuned.">
        <source></source>
        <translation>Die erste Wahl lag über dem Budget (%1) und wurde daher abgestimmt.</translation>
    </message>
    <message id="The first choice was slower than float, so it was tuned.">
        <source></source>
        <translation>Die erste Wahl war langsamer als Float und wurde daher abgestimmt.</translation>
    </message>
    <message id="After learning, the model was still over the budget, with %1. So more layers are raised, and it learns again.">
        <source></source>
        <translation>Nach dem Lernen lag das Modell mit %1 noch über dem Budget. Daher werden weitere Schichten angehoben, und es lernt erneut.</translation>
    </message>
    <message id="The layers to blame cannot be named. %1">
        <source></source>
        <translation>Die schuldigen Schichten lassen sich nicht nennen. %1</translation>
    </message>
    <message id="Accuracy is lost, so no bundle was written: %1">
        <source></source>
        <translation>Die Genauigkeit geht verloren, daher wurde kein Bundle geschrieben: %1</translation>
    </message>
    <message id="%1 Apart from the pruning, these layers hurt most: %2.">
        <source></source>
        <translation>%1 Vom Pruning abgesehen schaden diese Schichten am meisten: %2.</translation>
    </message>
    <message id="%1 These layers hurt most: %2.">
        <source></source>
        <translation>%1 Diese Schichten schaden am meisten: %2.</translation>
    </message>
    <message id="Choose a preset that tunes itself, such as the default, leave those layers in float, or allow more%s.">
        <source></source>
        <translation>Wählen Sie ein Preset, das sich selbst abstimmt, etwa den Standard, belassen Sie diese Schichten in Float, oder erlauben Sie mehr%s.</translation>
    </message>
    <message id="Prune less, or allow more%s.">
        <source></source>
        <translation>Verringern Sie das Pruning, oder erlauben Sie mehr%s.</translation>
    </message>
    <message id="Check that the samples are prepared as in training, or allow more%s.">
        <source></source>
        <translation>Prüfen Sie, ob die Beispiele wie im Training aufbereitet sind, oder erlauben Sie mehr%s.</translation>
    </message>
    <message id="only a metric of your own could judge static int8">
        <source></source>
        <translation>nur eine eigene Metrik könnte statisches int8 beurteilen</translation>
    </message>
    <message id="int4 weights ruin some models, so they need real samples to be checked and repaired on.">
        <source></source>
        <translation>int4-Gewichte ruinieren manche Modelle; Prüfung und Reparatur brauchen daher echte Beispiele.</translation>
    </message>
    <message id="Give some that are typical of what the model will see%s, or choose the preset &quot;weights&quot;.">
        <source></source>
        <translation>Geben Sie Beispiele an, die typisch für die späteren Eingaben des Modells sind%s, oder wählen Sie das Preset &quot;weights&quot;.</translation>
    </message>
    <message id="The samples come from the policy&apos;s training data, %1.">
        <source></source>
        <translation>Die Beispiele stammen aus den Trainingsdaten der Policy, %1.</translation>
    </message>
    <message id="The policy&apos;s training data is no longer at %1.">
        <source></source>
        <translation>Die Trainingsdaten der Policy liegen nicht mehr unter %1.</translation>
    </message>
    <message id="Give the place where it is now%s.">
        <source></source>
        <translation>Geben Sie an, wo sie jetzt liegen%s.</translation>
    </message>
    <message id="The model draws noise. The file takes it as further inputs, from &quot;%1&quot; on, and every comparison gives both sides the same.">
        <source></source>
        <translation>Das Modell zieht Rauschen. Die Datei nimmt es als weitere Eingaben ab „%1“ entgegen, und jeder Vergleich gibt beiden Seiten dasselbe.</translation>
    </message>
    <message id="The model draws noise, and so does the file. It is verified and measured through a twin that is given the same noise as the float model.">
        <source></source>
        <translation>Das Modell erzeugt Rauschen, die Datei ebenso. Sie wird über einen Zwilling verifiziert und gemessen, der dasselbe Rauschen wie das Float-Modell erhält.</translation>
    </message>
    <message id="The model keeps state in %1, so each sample is run after those before it.">
        <source></source>
        <translation>Das Modell hält einen Zustand in %1; jedes Beispiel läuft daher nach seinen Vorgängern.</translation>
    </message>
    <message id="The ONNX file returns each &quot;next_state_&quot; output for the &quot;state_&quot; input of the next call. A call without those inputs starts a new stream.">
        <source></source>
        <translation>Die ONNX-Datei gibt jede Ausgabe „next_state_“ für die Eingabe „state_“ des nächsten Aufrufs zurück. Ein Aufruf ohne diese Eingaben beginnt einen neuen Datenstrom.</translation>
    </message>
    <message id="Only a text classifier&apos;s files can be added in place.">
        <source></source>
        <translation>Nur die Dateien eines Textklassifikators lassen sich direkt im Modellordner ablegen.</translation>
    </message>
    <message id="Choose the preset &quot;onnx-text-classifier&quot;, or give an output folder.">
        <source></source>
        <translation>Wählen Sie das Preset &quot;onnx-text-classifier&quot; oder geben Sie einen Ausgabeordner an.</translation>
    </message>
    <message id="There are no samples, so the file is run on made-up inputs.">
        <source></source>
        <translation>Es gibt keine Beispiele, daher läuft die Datei auf erfundenen Eingaben.</translation>
    </message>
    <message id="Scoring the layers needs real samples.">
        <source></source>
        <translation>Zum Bewerten der Schichten sind echte Beispiele nötig.</translation>
    </message>
    <message id="The recipe compresses no layer, so there is nothing to score.">
        <source></source>
        <translation>Das Rezept komprimiert keine Schicht, daher gibt es nichts zu bewerten.</translation>
    </message>
    <message id="Give a target a scheme.">
        <source></source>
        <translation>Weisen Sie einem Ziel ein Schema zu.</translation>
    </message>
    <message id="the steps of a .pt2 are not profiled">
        <source></source>
        <translation>die Schritte einer .pt2 werden nicht profiliert</translation>
    </message>
    <message id="its int8 arithmetic is only simulated">
        <source></source>
        <translation>die int8-Arithmetik wird nur simuliert</translation>
    </message>
    <message id="it runs inside Python, with %1">
        <source></source>
        <translation>es läuft in Python, mit %1</translation>
    </message>
    <message id="Only a bundle or an exported file runs on a device, and %1 is neither.">
        <source></source>
        <translation>Auf einem Gerät läuft nur ein Bundle oder eine exportierte Datei, und %1 ist keines von beiden.</translation>
    </message>
    <message id="Export it first, with the preset &quot;float&quot; to keep it as it is.">
        <source></source>
        <translation>Exportieren Sie es zuerst; mit der Voreinstellung „float“ bleibt es unverändert.</translation>
    </message>
    <message id="Evaluating">
        <source></source>
        <translation>Evaluierung läuft</translation>
    </message>
    <message id="The samples have no labels, so there is no accuracy to give.">
        <source></source>
        <translation>Die Beispiele haben keine Labels, daher lässt sich keine Genauigkeit angeben.</translation>
    </message>
    <message id="This model has no metric of its own; its outputs can only be compared with another&apos;s.">
        <source></source>
        <translation>Dieses Modell hat keine eigene Metrik; seine Ausgaben lassen sich nur mit denen eines anderen vergleichen.</translation>
    </message>
    <message id="Factory">
        <source></source>
        <translation>Factory</translation>
    </message>
    <message id="Sharpening the plot">
        <source></source>
        <translation>Diagramm wird verfeinert</translation>
    </message>
    <message id="waiting">
        <source></source>
        <translation>wartet</translation>
    </message>
    <message id="queued">
        <source></source>
        <translation>eingereiht</translation>
    </message>
    <message id="running">
        <source></source>
        <translation>läuft</translation>
    </message>
    <message id="finished">
        <source></source>
        <translation>fertig</translation>
    </message>
    <message id="failed">
        <source></source>
        <translation>gescheitert</translation>
    </message>
    <message id="stopped">
        <source></source>
        <translation>gestoppt</translation>
    </message>
    <message id="Put it back, or open a copy of the project that has it.">
        <source></source>
        <translation>Fügen Sie den Eintrag wieder ein oder öffnen Sie eine Kopie des Projekts, die ihn enthält.</translation>
    </message>
    <message id="&quot;%1&quot; in %2 runs from %3 to %4, which looks like pixels that were not normalized. Prepare the samples as in training.">
        <source></source>
        <translation>„%1“ in %2 reicht von %3 bis %4; das sieht nach nicht normalisierten Pixeln aus. Bereiten Sie die Beispiele wie im Training auf.</translation>
    </message>
    <message id="&quot;%1&quot; is typically %2 in the calibration samples, but %3 in the evaluation samples. Check that both are scaled as in training.">
        <source></source>
        <translation>„%1“ liegt in den Kalibrierbeispielen typischerweise bei %2, in den Evaluierungsbeispielen aber bei %3. Prüfen Sie, ob beide wie im Training skaliert sind.</translation>
    </message>
    <message id="Evaluation uses the %1 samples of the run&apos;s own validation episodes." numerus="yes">
        <source></source>
        <translation>
            <numerusform>Die Evaluierung nutzt %1 Beispiel aus den Validierungsepisoden des Laufs.</numerusform>
            <numerusform>Die Evaluierung nutzt die %1 Beispiele aus den Validierungsepisoden des Laufs.</numerusform>
        </translation>
    </message>
    <message id="%1 has a single sample, so none can be kept apart for evaluation.">
        <source></source>
        <translation>%1 hat nur ein Beispiel, daher lässt sich keines für die Evaluierung zurückhalten.</translation>
    </message>
    <message id="Give more samples.">
        <source></source>
        <translation>Geben Sie mehr Beispiele an.</translation>
    </message>
    <message id="%1 of the %2 samples are kept apart for evaluation." numerus="yes">
        <source></source>
        <translation>
            <numerusform>%1 der %2 Beispiele wird für die Evaluierung zurückgehalten.</numerusform>
            <numerusform>%1 der %2 Beispiele werden für die Evaluierung zurückgehalten.</numerusform>
        </translation>
    </message>
    <message id="The evaluation samples are the calibration samples, which flatters the result.">
        <source></source>
        <translation>Die Evaluierungsbeispiele sind die Kalibrierbeispiele, was das Ergebnis schönt.</translation>
    </message>
    <message id="Evaluation samples that are also used for calibration are left out: %1.">
        <source></source>
        <translation>Evaluierungsbeispiele, die auch zum Kalibrieren dienen, werden ausgelassen: %1.</translation>
    </message>
    <message id="The model has no batch axis, so each sample is the inputs of one call.">
        <source></source>
        <translation>Das Modell hat keine Batch-Achse; jedes Beispiel besteht daher aus den Eingaben eines Aufrufs.</translation>
    </message>
    <message id="The model was exported with its batch size fixed at %1, so it is fed %1 at a time, and so must an exported file be. For a free batch size, export it with dynamic_shapes and an example batch of 2.">
        <source></source>
        <translation>Das Modell wurde mit der festen Batchgröße %1 exportiert und erhält daher Batches zu je %1; das gilt auch für eine exportierte Datei. Für eine freie Batchgröße exportieren Sie es mit dynamic_shapes und einem Beispiel-Batch der Größe 2.</translation>
    </message>
    <message id="The model does not take batches of %1, so it is fed %2 at a time.">
        <source></source>
        <translation>Das Modell nimmt keine Batches der Größe %1 an und erhält daher Batches zu je %2.</translation>
    </message>
    <message id="So few calibration samples (%1) may miss the ranges that real inputs reach.">
        <source></source>
        <translation>So wenige Kalibrierbeispiele (%1) decken die Wertebereiche echter Eingaben womöglich nicht ab.</translation>
    </message>
    <message id="The model is calibrated on %1 texts that the float model wrote.">
        <source></source>
        <translation>Das Modell wird mit %1 Texten kalibriert, die das Float-Modell geschrieben hat.</translation>
    </message>
    <message id="The model is judged on %1 texts that the float model wrote. Give samples to judge it on your own.">
        <source></source>
        <translation>Das Modell wird an %1 Texten beurteilt, die das Float-Modell geschrieben hat. Geben Sie Beispiele an, um es an Ihren eigenen zu beurteilen.</translation>
    </message>
    <message id="%1 cannot be timed on this machine.">
        <source></source>
        <translation>Für %1 lässt sich auf diesem Rechner keine Zeit messen.</translation>
    </message>
    <message id="Choose a device that has that runtime%s, or minimize the size.">
        <source></source>
        <translation>Wählen Sie ein Gerät mit dieser Laufzeitumgebung%s, oder minimieren Sie die Größe.</translation>
    </message>
    <message id="Latency is minimized only on a real runtime, and a .pt2 has none until it is compiled.">
        <source></source>
        <translation>Die Latenz wird nur auf einer echten Runtime minimiert, und eine .pt2 hat erst nach dem Kompilieren eine.</translation>
    </message>
    <message id="Export as ONNX or .pte, or minimize the size.">
        <source></source>
        <translation>Exportieren Sie als ONNX oder .pte, oder minimieren Sie die Größe.</translation>
    </message>
    <message id="%1, on %2 samples that the search never saw, simulated on %3">
        <source></source>
        <translation>%1, an %2 Beispielen, die die Suche nie gesehen hat, simuliert mit %3</translation>
    </message>
    <message id="%1, on %2 samples that the search never saw, on %3">
        <source></source>
        <translation>%1, an %2 Beispielen, die die Suche nie gesehen hat, mit %3</translation>
    </message>
    <message id="No winner kept to the budget when it was confirmed. The last: %1; %2.">
        <source></source>
        <translation>Kein Sieger hielt bei der Bestätigung das Budget ein. Der letzte: %1; %2.</translation>
    </message>
    <message id="Give some hundreds to calibrate on%s, and as many to evaluate on%s.">
        <source></source>
        <translation>Geben Sie einige Hundert zum Kalibrieren an%s und ebenso viele zum Auswerten%s.</translation>
    </message>
    <message id="A winner of %1 failed its confirmation: %2.">
        <source></source>
        <translation>Ein Sieger mit %1 bestand die Bestätigung nicht: %2.</translation>
    </message>
    <message id="No scheme of this format suits the chosen layers.">
        <source></source>
        <translation>Kein Schema dieses Formats eignet sich für die gewählten Schichten.</translation>
    </message>
    <message id="%1; %2% pruned">
        <source></source>
        <translation>%1; %2% beschnitten</translation>
    </message>
    <message id="The search chooses its own pruning, but the recipe prunes.">
        <source></source>
        <translation>Die Suche wählt ihr Pruning selbst, aber das Rezept beschneidet bereits.</translation>
    </message>
    <message id="Remove the recipe&apos;s pruning, and let the search prune%s.">
        <source></source>
        <translation>Entfernen Sie das Pruning aus dem Rezept, und lassen Sie die Suche beschneiden%s.</translation>
    </message>
    <message id="No candidate meets the budget and beats the float model. The nearest: %1 (%2).">
        <source></source>
        <translation>Kein Kandidat hält das Budget ein und übertrifft zugleich das Float-Modell. Am nächsten kommt: %1 (%2).</translation>
    </message>
    <message id="The search needs samples to calibrate on, and at least %1 others to evaluate on; there are %2 and %3.">
        <source></source>
        <translation>Die Suche braucht Beispiele zum Kalibrieren und mindestens %1 weitere zum Evaluieren; vorhanden sind %2 und %3.</translation>
    </message>
    <message id="%1 holds no tensors.">
        <source></source>
        <translation>%1 enthält keine Tensoren.</translation>
    </message>
    <message id="The graph of %1 has an operator whose arguments or shapes are not as Bitpress expects.">
        <source></source>
        <translation>Der Graph von %1 hat einen Operator, dessen Argumente oder Formen anders sind, als Bitpress erwartet.</translation>
    </message>
    <message id="Export the model again. If PyTorch can run this file, it is a fault in Bitpress; please report it.">
        <source></source>
        <translation>Exportieren Sie das Modell erneut. Wenn PyTorch diese Datei ausführen kann, liegt der Fehler bei Bitpress; bitte melden Sie ihn.</translation>
    </message>
    <message id="%1 is quantized already.">
        <source></source>
        <translation>%1 ist schon quantisiert.</translation>
    </message>
    <message id="It can be evaluated and compared. To compress, open the float model that it was made from.">
        <source></source>
        <translation>Es lässt sich auswerten und vergleichen. Öffnen Sie zum Komprimieren das Float-Modell, aus dem es entstanden ist.</translation>
    </message>
    <message id="%1 is one step of a model that generates, with a key-value cache.">
        <source></source>
        <translation>%1 ist ein Schritt eines generierenden Modells, mit Key-Value-Cache.</translation>
    </message>
    <message id="To compress it, open the Hugging Face model that it was exported from.">
        <source></source>
        <translation>Öffnen Sie zum Komprimieren das Hugging-Face-Modell, aus dem es exportiert wurde.</translation>
    </message>
    <message id="its nodes do not fit each other">
        <source></source>
        <translation>ihre Knoten passen nicht zueinander</translation>
    </message>
    <message id="These inputs are fixed at their default values, and an export does not take them: %1.">
        <source></source>
        <translation>Diese Eingaben sind auf ihre Standardwerte festgelegt, und ein Export nimmt sie nicht an: %1.</translation>
    </message>
    <message id="These operators have no form in Bitpress, so ONNX Runtime runs them, and they are written back as they are: %1.">
        <source></source>
        <translation>Diese Operatoren haben in Bitpress keine Entsprechung. ONNX Runtime führt sie aus, und sie werden unverändert zurückgeschrieben: %1.</translation>
    </message>
    <message id="The file computes in float16. Bitpress computes in float32, and keeps the types of the inputs and outputs.">
        <source></source>
        <translation>Die Datei rechnet in float16. Bitpress rechnet in float32 und behält die Typen der Ein- und Ausgaben bei.</translation>
    </message>
    <message id="Only ONNX Runtime can run these operators of the model, so a .%1 file cannot hold them: %2.">
        <source></source>
        <translation>Nur ONNX Runtime kann diese Operatoren des Modells ausführen, daher kann eine .%1-Datei sie nicht enthalten: %2.</translation>
    </message>
    <message id="The model&apos;s configuration sets %1 to %2, which a GGUF file from Bitpress cannot express.">
        <source></source>
        <translation>Die Konfiguration des Modells setzt %1 auf %2, was eine GGUF-Datei von Bitpress nicht ausdrücken kann.</translation>
    </message>
    <message id="Export as ONNX.">
        <source></source>
        <translation>Exportieren Sie als ONNX.</translation>
    </message>
    <message id="The model has no weight that GGUF would call %1.">
        <source></source>
        <translation>Das Modell hat kein Gewicht, das in GGUF %1 hieße.</translation>
    </message>
    <message id="It takes language models of the Llama, Mistral, Qwen2, Qwen3 and GPT-2 architectures. Export others as ONNX.">
        <source></source>
        <translation>Möglich sind Sprachmodelle der Architekturen Llama, Mistral, Qwen2, Qwen3 und GPT-2. Exportieren Sie andere als ONNX.</translation>
    </message>
    <message id="GGUF needs a Hugging Face model that generates text, with its config.json and its tokenizer.">
        <source></source>
        <translation>GGUF braucht ein Hugging-Face-Modell, das Text erzeugt, samt config.json und Tokenizer.</translation>
    </message>
    <message id="Bitpress cannot write the architecture &quot;%1&quot; as GGUF.">
        <source></source>
        <translation>Bitpress kann die Architektur „%1“ nicht als GGUF schreiben.</translation>
    </message>
    <message id="The model was exported in training mode: %1 in %2 would drop values at random, or use each batch&apos;s own statistics.">
        <source></source>
        <translation>Das Modell wurde im Trainingsmodus exportiert: %1 in %2 würde zufällig Werte verwerfen oder die Statistik des jeweiligen Batches verwenden.</translation>
    </message>
    <message id="Call model.eval() before torch.export.export.">
        <source></source>
        <translation>Rufen Sie model.eval() vor torch.export.export auf.</translation>
    </message>
    <message id="The model takes no tensor.">
        <source></source>
        <translation>Das Modell nimmt keinen Tensor an.</translation>
    </message>
    <message id="Export it with its inputs as tensors.">
        <source></source>
        <translation>Exportieren Sie es mit Tensoren als Eingaben.</translation>
    </message>
    <message id="%1 × %2">
        <source></source>
        <translation>%1 × %2</translation>
    </message>
    <message id="Running the float model">
        <source></source>
        <translation>Float-Modell wird ausgeführt</translation>
    </message>
    <message id="Measuring a candidate">
        <source></source>
        <translation>Kandidat wird gemessen</translation>
    </message>
    <message id="Timing a candidate">
        <source></source>
        <translation>Zeit eines Kandidaten wird gemessen</translation>
    </message>
    <message id="Build your own models">
        <source></source>
        <translation>Eigene Modelle erstellen</translation>
    </message>
    <message id="Build torchvision models">
        <source></source>
        <translation>torchvision-Modelle erstellen</translation>
    </message>
    <message id="Build timm models">
        <source></source>
        <translation>timm-Modelle erstellen</translation>
    </message>
    <message id="Open Hugging Face text models">
        <source></source>
        <translation>Hugging-Face-Textmodelle öffnen</translation>
    </message>
    <message id="Merge PEFT adapters">
        <source></source>
        <translation>PEFT-Adapter einrechnen</translation>
    </message>
    <message id="Open Hugging Face vision models">
        <source></source>
        <translation>Hugging-Face-Bildmodelle öffnen</translation>
    </message>
    <message id="Open VersatIL policies">
        <source></source>
        <translation>VersatIL-Policys öffnen</translation>
    </message>
    <message id="Read text samples">
        <source></source>
        <translation>Textbeispiele lesen</translation>
    </message>
    <message id="Read Parquet and xlsx tables">
        <source></source>
        <translation>Parquet- und xlsx-Tabellen lesen</translation>
    </message>
    <message id="Download from the hub">
        <source></source>
        <translation>Vom Hub herunterladen</translation>
    </message>
    <message id="Time .pt2 files under torch.compile">
        <source></source>
        <translation>.pt2-Dateien mit torch.compile messen</translation>
    </message>
    <message id="%1 fails on import (%2)">
        <source></source>
        <translation>Import von %1 schlägt fehl (%2)</translation>
    </message>
    <message id="needs %1, in an environment of its own">
        <source></source>
        <translation>braucht %1, in einer eigenen Umgebung</translation>
    </message>
    <message id="needs %1">
        <source></source>
        <translation>braucht %1</translation>
    </message>
    <message id="needs a Python whose torch has its C++ headers">
        <source></source>
        <translation>braucht ein Python, dessen torch seine C++-Header hat</translation>
    </message>
    <message id="needs a C++ compiler, such as g++">
        <source></source>
        <translation>braucht einen C++-Compiler, etwa g++</translation>
    </message>
    <message id="Write and run %1 files">
        <source></source>
        <translation>%1-Dateien schreiben und ausführen</translation>
    </message>
    <message id="the device has failed">
        <source></source>
        <translation>das Gerät ist ausgefallen</translation>
    </message>
    <message id="Importing packages">
        <source></source>
        <translation>Pakete werden importiert</translation>
    </message>
    <message id="%1 (%2) can run: %3.">
        <source></source>
        <translation>%1 (%2) kann ausführen: %3.</translation>
    </message>
    <message id="Timing on %1">
        <source></source>
        <translation>Zeitmessung auf %1</translation>
    </message>
    <message id="Downloading">
        <source></source>
        <translation>Download läuft</translation>
    </message>
    <message id="Building the model in Python">
        <source></source>
        <translation>Modell wird in Python erstellt</translation>
    </message>
    <message id="Capturing the model&apos;s graph">
        <source></source>
        <translation>Graph des Modells wird erfasst</translation>
    </message>
    <message id="Comparing the graph with the Python model">
        <source></source>
        <translation>Graph wird mit dem Python-Modell verglichen</translation>
    </message>
    <message id="Saving the capture">
        <source></source>
        <translation>Erfasster Graph wird gespeichert</translation>
    </message>
    <message id="Lowering with ExecuTorch">
        <source></source>
        <translation>Lowering mit ExecuTorch läuft</translation>
    </message>
    <message id="Creating an environment">
        <source></source>
        <translation>Umgebung wird angelegt</translation>
    </message>
    <message id="Downloading and installing, which takes some minutes">
        <source></source>
        <translation>Download und Installation laufen; das dauert einige Minuten</translation>
    </message>
    <message id="Comparing with families of architectures">
        <source></source>
        <translation>Abgleich mit Architekturfamilien läuft</translation>
    </message>
    <message id="Comparing with architectures">
        <source></source>
        <translation>Abgleich mit Architekturen läuft</translation>
    </message>
    <message id="Cannot start %1: %2.">
        <source></source>
        <translation>%1 kann nicht gestartet werden: %2.</translation>
    </message>
    <message id="%1 ended without an answer.">
        <source></source>
        <translation>%1 endete ohne Antwort.</translation>
    </message>
    <message id="Another Bitpress is installing a runtime.">
        <source></source>
        <translation>Ein anderes Bitpress installiert gerade eine Laufzeitumgebung.</translation>
    </message>
    <message id="Wait for it to finish.">
        <source></source>
        <translation>Warten Sie, bis es fertig ist.</translation>
    </message>
    <message id="%1 is installed already.">
        <source></source>
        <translation>%1 ist bereits installiert.</translation>
    </message>
    <message id="A %1 file needs %2, which is not installed.">
        <source></source>
        <translation>Eine %1-Datei braucht %2, das nicht installiert ist.</translation>
    </message>
    <message id="Run &quot;bitpress-cli install-%1&quot;, which takes %2 GB, or install it where you choose the Python%s.">
        <source></source>
        <translation>Führen Sie „bitpress-cli install-%1“ aus, was %2 GB belegt, oder installieren Sie es dort, wo Sie das Python wählen%s.</translation>
    </message>
    <message id="Choose the architecture that the weights were trained in.">
        <source></source>
        <translation>Wählen Sie die Architektur, mit der die Gewichte trainiert wurden.</translation>
    </message>
    <message id="Use the config.yaml that it was trained with. Checkpoints from quantization-aware training are unsupported.">
        <source></source>
        <translation>Verwenden Sie die config.yaml aus dem Training. Checkpoints aus Quantization-Aware Training werden nicht unterstützt.</translation>
    </message>
    <message id="Write a function that returns the model and its example inputs, and open it as file.py:function.">
        <source></source>
        <translation>Schreiben Sie eine Funktion, die das Modell und seine Beispieleingaben zurückgibt, und öffnen Sie sie als file.py:function.</translation>
    </message>
    <message id="The model cannot be fetched from the hub: %1">
        <source></source>
        <translation>Das Modell kann nicht vom Hub abgerufen werden: %1</translation>
    </message>
    <message id="Check the name and the network, or open a downloaded folder.">
        <source></source>
        <translation>Prüfen Sie Namen und Netzwerk oder öffnen Sie einen heruntergeladenen Ordner.</translation>
    </message>
    <message id="The model cannot be loaded: %1">
        <source></source>
        <translation>Das Modell kann nicht geladen werden: %1</translation>
    </message>
    <message id="Check that its files are complete, or export it yourself with torch.export and open the .pt2 file.">
        <source></source>
        <translation>Prüfen Sie, ob seine Dateien vollständig sind, oder exportieren Sie es selbst mit torch.export und öffnen Sie die .pt2-Datei.</translation>
    </message>
    <message id="%1 takes neither text, images nor sound alone, or it is an encoder-decoder without a head that Bitpress knows.">
        <source></source>
        <translation>%1 nimmt weder nur Text noch nur Bilder noch nur Ton entgegen, oder es ist ein Encoder-Decoder ohne einen Kopf, den Bitpress kennt.</translation>
    </message>
    <message id="The model&apos;s key-value cache cannot be captured: %1">
        <source></source>
        <translation>Der Key-Value-Cache des Modells lässt sich nicht erfassen: %1</translation>
    </message>
    <message id="The traceback shows where. Try another release of transformers, or export the encoder and the decoder yourself.">
        <source></source>
        <translation>Der Traceback zeigt die Stelle. Versuchen Sie eine andere Version von transformers, oder exportieren Sie Encoder und Decoder selbst.</translation>
    </message>
    <message id="The model&apos;s chat template refuses chat number %1">
        <source></source>
        <translation>Die Chat-Vorlage des Modells weist den Chat Nummer %1 zurück</translation>
    </message>
    <message id="Give the roles that the model knows, in the order that it expects.">
        <source></source>
        <translation>Geben Sie die Rollen an, die das Modell kennt, in der Reihenfolge, die es erwartet.</translation>
    </message>
    <message id="Neither torchvision nor timm has the architecture %1.">
        <source></source>
        <translation>Weder torchvision noch timm kennt die Architektur %1.</translation>
    </message>
    <message id="Give one of their names, or your own file.py:function.">
        <source></source>
        <translation>Geben Sie einen Namen daraus oder Ihre eigene file.py:function an.</translation>
    </message>
    <message id="The checkpoint has no weights for %1.">
        <source></source>
        <translation>Der Checkpoint hat keine Gewichte für %1.</translation>
    </message>
    <message id="These weights have another shape than the model&apos;s: %1.">
        <source></source>
        <translation>Diese Gewichte haben eine andere Form als im Modell: %1.</translation>
    </message>
    <message id="The model has no place for these weights: %1.">
        <source></source>
        <translation>Das Modell hat keinen Platz für diese Gewichte: %1.</translation>
    </message>
    <message id="Choose the architecture that they were trained in, or agree to leave them out%s.">
        <source></source>
        <translation>Wählen Sie die Architektur, mit der sie trainiert wurden, oder erlauben Sie, sie auszulassen%s.</translation>
    </message>
    <message id="The checkpoint holds this model several times, under: %1.">
        <source></source>
        <translation>Der Checkpoint enthält dieses Modell mehrfach, unter: %1.</translation>
    </message>
    <message id="Choose one of them as the weights%s.">
        <source></source>
        <translation>Wählen Sie eines davon als Gewichte%s.</translation>
    </message>
    <message id="The factory cannot be used: %1">
        <source></source>
        <translation>Die Factory kann nicht verwendet werden: %1</translation>
    </message>
    <message id="The factory failed: %1">
        <source></source>
        <translation>Die Factory ist fehlgeschlagen: %1</translation>
    </message>
    <message id="The traceback shows where.">
        <source></source>
        <translation>Der Traceback zeigt die Stelle.</translation>
    </message>
    <message id="The model fails on its example inputs: %1">
        <source></source>
        <translation>Das Modell scheitert an seinen Beispieleingaben: %1</translation>
    </message>
    <message id="The policy cannot be exported: its decoder %1 generates action tokens one by one, which its compressed runtime cannot turn into actions.">
        <source></source>
        <translation>Die Policy lässt sich nicht exportieren: Ihr Decoder %1 erzeugt Aktions-Tokens einzeln, die ihre Runtime für komprimierte Modelle nicht in Aktionen umwandeln kann.</translation>
    </message>
    <message id="Compress a policy with continuous actions.">
        <source></source>
        <translation>Komprimieren Sie eine Policy mit kontinuierlichen Aktionen.</translation>
    </message>
    <message id="The policy has no place for these weights: %1.">
        <source></source>
        <translation>Die Policy hat keinen Platz für diese Gewichte: %1.</translation>
    </message>
    <message id="The training data cannot be read, and was left as it is: %1">
        <source></source>
        <translation>Die Trainingsdaten sind nicht lesbar und blieben unverändert: %1</translation>
    </message>
    <message id="Give the Zarr store that this policy was trained on.">
        <source></source>
        <translation>Geben Sie den Zarr-Store an, mit dem diese Policy trainiert wurde.</translation>
    </message>
    <message id="ExecuTorch cannot lower the model: %1">
        <source></source>
        <translation>Das Lowering des Modells mit ExecuTorch ist fehlgeschlagen: %1</translation>
    </message>
    <message id="The traceback shows where. Leave that module in float, or export as .pt2.">
        <source></source>
        <translation>Der Traceback zeigt die Stelle. Belassen Sie dieses Modul in Float oder exportieren Sie als .pt2.</translation>
    </message>
    <message id="ExecuTorch cannot load the file: %1">
        <source></source>
        <translation>ExecuTorch kann die Datei nicht laden: %1</translation>
    </message>
    <message id="Check that it is whole, and not from a newer ExecuTorch.">
        <source></source>
        <translation>Prüfen Sie, ob sie vollständig ist und nicht von einem neueren ExecuTorch stammt.</translation>
    </message>
    <message id="OpenVINO cannot take the model: %1">
        <source></source>
        <translation>OpenVINO kann das Modell nicht verarbeiten: %1</translation>
    </message>
    <message id="If the file is from elsewhere, check that it is whole. Else export as ONNX.">
        <source></source>
        <translation>Stammt die Datei von anderswo, prüfen Sie, ob sie vollständig ist. Exportieren Sie andernfalls als ONNX.</translation>
    </message>
    <message id="llama.cpp&apos;s library is missing or too old: %1">
        <source></source>
        <translation>Die Bibliothek von llama.cpp fehlt oder ist zu alt: %1</translation>
    </message>
    <message id="Put llama-cli on the PATH, from a build of 2026 or later with shared libraries.">
        <source></source>
        <translation>Legen Sie llama-cli in den PATH, aus einem Build von 2026 oder später mit dynamischen Bibliotheken.</translation>
    </message>
    <message id="llama.cpp cannot run the file: %1">
        <source></source>
        <translation>llama.cpp kann die Datei nicht ausführen: %1</translation>
    </message>
    <message id="Check that it is a whole language model, and not from a newer llama.cpp.">
        <source></source>
        <translation>Prüfen Sie, ob sie ein vollständiges Sprachmodell ist und nicht von einem neueren llama.cpp stammt.</translation>
    </message>
    <message id="A text is longer than the %1 tokens that the file takes.">
        <source></source>
        <translation>Ein Text ist länger als die %1 Tokens, die die Datei annimmt.</translation>
    </message>
    <message id="Shorten the text.">
        <source></source>
        <translation>Kürzen Sie den Text.</translation>
    </message>
    <message id="Its runtime cannot load the file: %1">
        <source></source>
        <translation>Die dortige Laufzeitumgebung kann die Datei nicht laden: %1</translation>
    </message>
    <message id="Update the runtime there. The bundle&apos;s report says which release the file needs.">
        <source></source>
        <translation>Aktualisieren Sie dort die Laufzeitumgebung. Der Bericht des Bundles nennt die nötige Version.</translation>
    </message>
    <message id="The execution provider %1 does not start.">
        <source></source>
        <translation>Der Execution Provider %1 startet nicht.</translation>
    </message>
    <message id="Install the drivers and libraries that it needs, or name another.">
        <source></source>
        <translation>Installieren Sie die nötigen Treiber und Bibliotheken, oder nennen Sie einen anderen.</translation>
    </message>
    <message id="The installation failed: %1">
        <source></source>
        <translation>Die Installation ist fehlgeschlagen: %1</translation>
    </message>
    <message id="Check the network, its proxy settings and the free space, and try again.">
        <source></source>
        <translation>Prüfen Sie das Netzwerk, seine Proxy-Einstellungen und den freien Speicherplatz, und versuchen Sie es erneut.</translation>
    </message>
    <message id="The captured graph of %1 does not compute what the Python model does.">
        <source></source>
        <translation>Der erfasste Graph von %1 berechnet nicht dasselbe wie das Python-Modell.</translation>
    </message>
    <message id="The usual cause is code that keeps something from one call to the next, or draws from NumPy or Python&apos;s random module.">
        <source></source>
        <translation>Meist liegt es an Code, der sich von Aufruf zu Aufruf etwas merkt oder Zufallszahlen aus NumPy oder Pythons random zieht.</translation>
    </message>
    <message id="The model has the setting %1, which Bitpress cannot apply.">
        <source></source>
        <translation>Das Modell hat die Einstellung %1, die Bitpress nicht anwenden kann.</translation>
    </message>
    <message id="An adapter of the kind %1 cannot be merged into its base&apos;s weights.">
        <source></source>
        <translation>Ein Adapter der Art %1 lässt sich nicht in die Gewichte seines Basismodells einrechnen.</translation>
    </message>
    <message id="The factory&apos;s &quot;free_axes&quot; cannot be used: %1">
        <source></source>
        <translation>„free_axes“ der Factory ist nicht verwendbar: %1</translation>
    </message>
    <message id="Give it as {&quot;input&quot;: {axis: &quot;name&quot;}}, for axes that the model does not fix.">
        <source></source>
        <translation>Geben Sie es als {&quot;Eingabe&quot;: {Achse: &quot;Name&quot;}} an, für Achsen, die das Modell nicht festlegt.</translation>
    </message>
    <message id="The table cannot be read: %1">
        <source></source>
        <translation>Die Tabelle kann nicht gelesen werden: %1</translation>
    </message>
    <message id="Check that the file is whole, or save it as CSV.">
        <source></source>
        <translation>Prüfen Sie, ob die Datei vollständig ist, oder speichern Sie sie als CSV.</translation>
    </message>
    <message id="%1 has more than 20 million cells.">
        <source></source>
        <translation>%1 hat mehr als 20 Millionen Zellen.</translation>
    </message>
    <message id="Save some thousands of its rows.">
        <source></source>
        <translation>Speichern Sie einige Tausend ihrer Zeilen.</translation>
    </message>
    <message id="Your metric failed: %1">
        <source></source>
        <translation>Ihre Metrik ist fehlgeschlagen: %1</translation>
    </message>
    <message id="Your metric cannot be used: %1">
        <source></source>
        <translation>Ihre Metrik kann nicht verwendet werden: %1</translation>
    </message>
    <message id="It takes the outputs and the labels, and returns finite numbers by name, such as {&quot;recall&quot;: 0.9, &quot;higher_is_better&quot;: True}.">
        <source></source>
        <translation>Sie nimmt die Ausgaben und die Labels und gibt benannte endliche Zahlen zurück, etwa {&quot;recall&quot;: 0.9, &quot;higher_is_better&quot;: True}.</translation>
    </message>
    <message id="torch.export cannot capture the model: %1">
        <source></source>
        <translation>torch.export kann das Modell nicht erfassen: %1</translation>
    </message>
    <message id="The traceback shows where. The usual cause is a branch or a size that depends on a tensor&apos;s values.">
        <source></source>
        <translation>Der Traceback zeigt die Stelle. Meist liegt es an einer Verzweigung oder Größe, die von den Werten eines Tensors abhängt.</translation>
    </message>
    <message id="Choose a Python, 3.10 or newer, that has torch%s.">
        <source></source>
        <translation>Wählen Sie ein Python ab 3.10, in dem torch installiert ist%s.</translation>
    </message>
    <message id="%1 lacks the package %2.">
        <source></source>
        <translation>In %1 fehlt das Paket %2.</translation>
    </message>
    <message id="Install it there, or choose a Python that has it%s.">
        <source></source>
        <translation>Installieren Sie es dort oder wählen Sie ein Python, das es enthält%s.</translation>
    </message>
    <message id="Python failed: %1">
        <source></source>
        <translation>Fehler in Python: %1</translation>
    </message>
    <message id="The prefix &quot;%1&quot; was taken off the weights&apos; names.">
        <source></source>
        <translation>Das Präfix „%1“ wurde aus den Namen der Gewichte entfernt.</translation>
    </message>
    <message id="The model does not use these stored weights: %1.">
        <source></source>
        <translation>Das Modell verwendet diese gespeicherten Gewichte nicht: %1.</translation>
    </message>
    <message id="The weights are stored as %1, and are widened to float32. Sizes and speeds are compared with the float32 model&apos;s.">
        <source></source>
        <translation>Die Gewichte sind als %1 gespeichert und werden auf float32 erweitert. Größe und Tempo werden mit dem float32-Modell verglichen.</translation>
    </message>
    <message id="Beyond a length of %1 the Python model takes another path than its graph, so the file refuses longer inputs.">
        <source></source>
        <translation>Oberhalb einer Länge von %1 nimmt das Python-Modell einen anderen Weg als sein Graph. Die Datei lehnt daher längere Eingaben ab.</translation>
    </message>
    <message id="Below a size of %1 the Python model takes another path than its graph, so the file refuses smaller inputs.">
        <source></source>
        <translation>Unterhalb einer Größe von %1 nimmt das Python-Modell einen anderen Weg als sein Graph. Die Datei lehnt daher kleinere Eingaben ab.</translation>
    </message>
    <message id="The model&apos;s key-value cache cannot be captured, so its file scores whole texts, and cannot generate. %1">
        <source></source>
        <translation>Der Key-Value-Cache des Modells lässt sich nicht erfassen. Seine Datei bewertet daher ganze Texte und kann nicht generieren. %1</translation>
    </message>
    <message id="These axes may have any length: %1.">
        <source></source>
        <translation>Diese Achsen dürfen beliebig lang sein: %1.</translation>
    </message>
    <message id="The model&apos;s setting %1 is built into the bundle&apos;s tokenizer, so give that the bare texts.">
        <source></source>
        <translation>Die Einstellung %1 des Modells ist in den Tokenizer des Bundles eingebaut. Geben Sie ihm also die bloßen Texte.</translation>
    </message>
    <message id="The architecture is %1, and images are prepared as for its published weights. If your training prepared them otherwise, change the preprocessing.">
        <source></source>
        <translation>Die Architektur ist %1, und Bilder werden wie für deren veröffentlichte Gewichte aufbereitet. Falls Ihr Training sie anders aufbereitet hat, ändern Sie die Vorverarbeitung.</translation>
    </message>
    <message id="%1, percent">
        <source></source>
        <translation>%1, Prozent</translation>
    </message>
    <message id="Accuracy against size">
        <source></source>
        <translation>Genauigkeit nach Größe</translation>
    </message>
    <message id="size, MB">
        <source></source>
        <translation>Größe, MB</translation>
    </message>
    <message id="Accuracy against latency">
        <source></source>
        <translation>Genauigkeit nach Latenz</translation>
    </message>
    <message id="median latency, ms">
        <source></source>
        <translation>Median-Latenz, ms</translation>
    </message>
    <message id="Predicted against true values">
        <source></source>
        <translation>Vorhergesagte gegen wahre Werte</translation>
    </message>
    <message id="Predictions against the reference&apos;s">
        <source></source>
        <translation>Vorhersagen gegen die der Referenz</translation>
    </message>
    <message id="true value">
        <source></source>
        <translation>wahrer Wert</translation>
    </message>
    <message id="the reference&apos;s prediction">
        <source></source>
        <translation>Vorhersage der Referenz</translation>
    </message>
    <message id="prediction">
        <source></source>
        <translation>Vorhersage</translation>
    </message>
    <message id="physical units">
        <source></source>
        <translation>phys. Einheiten</translation>
    </message>
    <message id="step in the chunk">
        <source></source>
        <translation>Schritt im Chunk</translation>
    </message>
    <message id="demonstrated">
        <source></source>
        <translation>demonstriert</translation>
    </message>
    <message id="not measured">
        <source></source>
        <translation>nicht gemessen</translation>
    </message>
    <message id="%1 (%2 to %3)">
        <source></source>
        <translation>%1 (%2 bis %3)</translation>
    </message>
    <message id="%1 (%2×)">
        <source></source>
        <translation>%1 (%2×)</translation>
    </message>
    <message id="identical">
        <source></source>
        <translation>identisch</translation>
    </message>
    <message id="Of the model&apos;s file, and over the reference&apos;s">
        <source></source>
        <translation>Größe der Modelldatei, auch im Verhältnis zur Referenz</translation>
    </message>
    <message id="%1 ms">
        <source></source>
        <translation>%1 ms</translation>
    </message>
    <message id="Median">
        <source></source>
        <translation>Median</translation>
    </message>
    <message id="Of the time for one call; the models take turns">
        <source></source>
        <translation>Median der Zeit pro Aufruf; die Modelle wechseln sich ab</translation>
    </message>
    <message id="95th pct.">
        <source></source>
        <translation>95. Perz.</translation>
    </message>
    <message id="The time that 95 of 100 calls keep to">
        <source></source>
        <translation>Die Zeit, die 95 von 100 Aufrufen einhalten</translation>
    </message>
    <message id="Float there">
        <source></source>
        <translation>Float dort</translation>
    </message>
    <message id="The median time from the prompt to the first token">
        <source></source>
        <translation>Der Median der Zeit vom Prompt bis zum ersten Token</translation>
    </message>
    <message id="it has no cache">
        <source></source>
        <translation>es hat keinen Cache</translation>
    </message>
    <message id="Tokens/s">
        <source></source>
        <translation>Tokens/s</translation>
    </message>
    <message id="The median rate of the further tokens; the models take turns">
        <source></source>
        <translation>Der Median der Rate der weiteren Tokens; die Modelle wechseln sich ab</translation>
    </message>
    <message id="The reference&apos;s rate on this model&apos;s runtime">
        <source></source>
        <translation>Die Rate der Referenz in der Laufzeit dieses Modells</translation>
    </message>
    <message id="The reference&apos;s median time on this model&apos;s runtime">
        <source></source>
        <translation>Die mittlere Zeit (Median) der Referenz auf der Laufzeitumgebung dieses Modells</translation>
    </message>
    <message id="The reference&apos;s time on the same runtime over its own, with the paired 95% interval">
        <source></source>
        <translation>Die Zeit der Referenz auf derselben Laufzeitumgebung, geteilt durch die eigene, mit gepaartem 95-%-Intervall</translation>
    </message>
    <message id="%1, across runtimes">
        <source></source>
        <translation>%1, über Laufzeitumgebungen hinweg</translation>
    </message>
    <message id="Peak memory">
        <source></source>
        <translation>Max. Speicher</translation>
    </message>
    <message id="What loading and running it adds to a fresh process">
        <source></source>
        <translation>Was Laden und Ausführen in einem neuen Prozess zusätzlich belegen</translation>
    </message>
    <message id="Change, points">
        <source></source>
        <translation>Änderung, Punkte</translation>
    </message>
    <message id="Change, percent">
        <source></source>
        <translation>Änderung, Prozent</translation>
    </message>
    <message id="From the reference, with the paired 95% interval">
        <source></source>
        <translation>Gegenüber der Referenz, mit gepaartem 95%-Intervall</translation>
    </message>
    <message id="Against the reference">
        <source></source>
        <translation>Gegenüber der Referenz</translation>
    </message>
    <message id="The reference&apos;s outputs over the difference from them; more is better">
        <source></source>
        <translation>Ausgaben der Referenz im Verhältnis zur Abweichung davon; mehr ist besser</translation>
    </message>
    <message id="%1 ms, %2%">
        <source></source>
        <translation>%1 ms, %2%</translation>
    </message>
    <message id="Model">
        <source></source>
        <translation>Modell</translation>
    </message>
    <message id="The first is the reference">
        <source></source>
        <translation>Das erste ist die Referenz</translation>
    </message>
    <message id="Runtime">
        <source></source>
        <translation>Runtime</translation>
    </message>
    <message id="%1, simulated">
        <source></source>
        <translation>%1, simuliert</translation>
    </message>
    <message id="Overview">
        <source></source>
        <translation>Übersicht</translation>
    </message>
    <message id="Against %1, on %2 samples of %3." numerus="yes">
        <source></source>
        <translation>
            <numerusform>Gegenüber %1, an %2 Beispiel aus %3.</numerusform>
            <numerusform>Gegenüber %1, an %2 Beispielen aus %3.</numerusform>
        </translation>
    </message>
    <message id="%1 Timed over %2 calls at batch %3, on %4 threads." numerus="yes">
        <source></source>
        <translation>
            <numerusform>%1 Zeit gemessen über %2 Aufrufe bei Batchgröße %3, mit %4 Thread.</numerusform>
            <numerusform>%1 Zeit gemessen über %2 Aufrufe bei Batchgröße %3, mit %4 Threads.</numerusform>
        </translation>
    </message>
    <message id="%1 The device was %2.">
        <source></source>
        <translation>%1 Das Gerät war %2.</translation>
    </message>
    <message id="Where the time goes">
        <source></source>
        <translation>Wo die Zeit bleibt</translation>
    </message>
    <message id="From the runtime&apos;s profiler, which adds some time of its own.">
        <source></source>
        <translation>Aus dem Profiler der Runtime, der selbst etwas Zeit kostet.</translation>
    </message>
    <message id="Work">
        <source></source>
        <translation>Tätigkeit</translation>
    </message>
    <message id="Time by layer">
        <source></source>
        <translation>Zeit pro Schicht</translation>
    </message>
    <message id="The slowest in the last model comes first.">
        <source></source>
        <translation>Die langsamste im letzten Modell steht oben.</translation>
    </message>
    <message id="Module">
        <source></source>
        <translation>Modul</translation>
    </message>
    <message id="(added by the runtime)">
        <source></source>
        <translation>(von der Runtime ergänzt)</translation>
    </message>
    <message id="in float: %1">
        <source></source>
        <translation>in Float: %1</translation>
    </message>
    <message id="%1 has no profile and no peak memory, because %2.">
        <source></source>
        <translation>Für %1 fehlen Profil und maximaler Speicherbedarf, denn %2.</translation>
    </message>
    <message id="Label: %1">
        <source></source>
        <translation>Label: %1</translation>
    </message>
    <message id="Answer">
        <source></source>
        <translation>Antwort</translation>
    </message>
    <message id="the reference">
        <source></source>
        <translation>die Referenz</translation>
    </message>
    <message id="absent">
        <source></source>
        <translation>fehlt</translation>
    </message>
    <message id="%1%">
        <source></source>
        <translation>%1%</translation>
    </message>
    <message id="Scheme">
        <source></source>
        <translation>Schema</translation>
    </message>
    <message id="Of the weights that the file stores for it">
        <source></source>
        <translation>Größe der Gewichte, die die Datei dafür speichert</translation>
    </message>
    <message id="At its output, with what earlier layers added; simulated when a bundle is exported with evaluation samples">
        <source></source>
        <translation>An der Ausgabe, samt dem Beitrag früherer Schichten; wird beim Export eines Bundles mit Evaluierungsbeispielen simuliert</translation>
    </message>
    <message id="Layers that differ between %1 and %2">
        <source></source>
        <translation>Schichten, die sich zwischen %1 und %2 unterscheiden</translation>
    </message>
    <message id="Recipes">
        <source></source>
        <translation>Rezepte</translation>
    </message>
    <message id="Setting">
        <source></source>
        <translation>Einstellung</translation>
    </message>
    <message id="Two or more bundles are needed to compare recipes.">
        <source></source>
        <translation>Zum Vergleichen von Rezepten sind mindestens zwei Bundles nötig.</translation>
    </message>
    <message id="The recipes are the same.">
        <source></source>
        <translation>Die Rezepte sind gleich.</translation>
    </message>
    <message id="Only the settings that differ.">
        <source></source>
        <translation>Nur die abweichenden Einstellungen.</translation>
    </message>
    <message id="These are the first %1 of %2 rows; the JSON report has them all.">
        <source></source>
        <translation>Dies sind die ersten %1 von %2 Zeilen; der JSON-Bericht enthält alle.</translation>
    </message>
    <message id="These are the first %1 of %2 dimensions.">
        <source></source>
        <translation>Dies sind die ersten %1 von %2 Dimensionen.</translation>
    </message>
    <message id="%1 is not timed: %2.">
        <source></source>
        <translation>Keine Zeitmessung für %1: %2.</translation>
    </message>
    <message id="Comparison with %1">
        <source></source>
        <translation>Vergleich mit %1</translation>
    </message>
    <message id="The samples with the worst disagreement">
        <source></source>
        <translation>Die Beispiele mit der größten Abweichung</translation>
    </message>
    <message id="Measured by Bitpress %1.">
        <source></source>
        <translation>Gemessen mit Bitpress %1.</translation>
    </message>
    <message id="The PDF could not be printed">
        <source></source>
        <translation>Das PDF konnte nicht erstellt werden</translation>
    </message>
    <message id="The name %1 does not say what kind of report to write.">
        <source></source>
        <translation>Aus dem Namen %1 geht das Format des Berichts nicht hervor.</translation>
    </message>
    <message id="End it in .html, .pdf, .csv or .json.">
        <source></source>
        <translation>Verwenden Sie die Endung .html, .pdf, .csv oder .json.</translation>
    </message>
    <message id="The report&apos;s folder %1 does not exist.">
        <source></source>
        <translation>Der Ordner %1 für den Bericht existiert nicht.</translation>
    </message>
    <message id="Create it, or choose another place.">
        <source></source>
        <translation>Legen Sie ihn an oder wählen Sie einen anderen Ort.</translation>
    </message>
    <message id="Choose another name, or replace the file%s.">
        <source></source>
        <translation>Wählen Sie einen anderen Namen oder ersetzen Sie die Datei%s.</translation>
    </message>
    <message id="Writing %1">
        <source></source>
        <translation>%1 wird geschrieben</translation>
    </message>
    <message id="Run">
        <source></source>
        <translation>Lauf</translation>
    </message>
    <message id="State">
        <source></source>
        <translation>Status</translation>
    </message>
    <message id="Format">
        <source></source>
        <translation>Format</translation>
    </message>
    <message id="Over the float model&apos;s, on the same runtime">
        <source></source>
        <translation>Im Verhältnis zum Float-Modell, auf derselben Runtime</translation>
    </message>
    <message id="No gradient leads from the model&apos;s outputs to its layers.">
        <source></source>
        <translation>Kein Gradient führt von den Ausgaben des Modells zu seinen Schichten.</translation>
    </message>
    <message id="Export it so that it returns scores, and not only their winner.">
        <source></source>
        <translation>Exportieren Sie es so, dass es Scores zurückgibt und nicht nur deren Sieger.</translation>
    </message>
    <message id="Gradients cannot flow through this model: %1">
        <source></source>
        <translation>Durch dieses Modell können keine Gradienten fließen: %1</translation>
    </message>
    <message id="Use the error by layer that a calibration in the window shows.">
        <source></source>
        <translation>Nutzen Sie den Fehler pro Schicht, den eine Kalibrierung in der Oberfläche zeigt.</translation>
    </message>
    <message id="The input &quot;%1&quot; takes texts, a sequence or a map, not a tensor of numbers.">
        <source></source>
        <translation>Die Eingabe „%1“ erwartet Texte, eine Sequenz oder eine Zuordnung, keinen Tensor aus Zahlen.</translation>
    </message>
    <message id="Export the model without the steps that turn that input into numbers.">
        <source></source>
        <translation>Exportieren Sie das Modell ohne die Schritte, die diese Eingabe in Zahlen umwandeln.</translation>
    </message>
    <message id="The ONNX model&apos;s metadata &quot;%1&quot; is damaged.">
        <source></source>
        <translation>Die Metadaten „%1“ des ONNX-Modells sind beschädigt.</translation>
    </message>
    <message id="ONNX Runtime cannot load %1: %2">
        <source></source>
        <translation>ONNX Runtime kann %1 nicht laden: %2</translation>
    </message>
    <message id="Export the model again, as .pt2 if this happens again.">
        <source></source>
        <translation>Exportieren Sie das Modell erneut; tritt der Fehler wieder auf, als .pt2.</translation>
    </message>
    <message id="Export the model again, with standard operators and an opset that ONNX Runtime %1 knows.">
        <source></source>
        <translation>Exportieren Sie das Modell erneut, mit Standardoperatoren und einem Opset, das ONNX Runtime %1 kennt.</translation>
    </message>
    <message id="ONNX Runtime failed: %1">
        <source></source>
        <translation>Fehler in ONNX Runtime: %1</translation>
    </message>
    <message id="Check that the samples have the shapes and values that the model was exported for.">
        <source></source>
        <translation>Prüfen Sie, ob die Beispiele die Formen und Werte haben, für die das Modell exportiert wurde.</translation>
    </message>
    <message id="The peak memory could not be measured">
        <source></source>
        <translation>Der maximale Speicherbedarf konnte nicht gemessen werden</translation>
    </message>
    <message id="%1 uses the operator %2, which Bitpress cannot run (%3).">
        <source></source>
        <translation>%1 verwendet den Operator %2, den Bitpress nicht ausführen kann (%3).</translation>
    </message>
    <message id="Export the model with standard PyTorch operators only, in torch %1 or older.">
        <source></source>
        <translation>Exportieren Sie das Modell nur mit Standardoperatoren von PyTorch, mit torch %1 oder älter.</translation>
    </message>
    <message id="%1 failed in %2: %3">
        <source></source>
        <translation>%1 ist in %2 fehlgeschlagen: %3</translation>
    </message>
    <message id="%1 Your answer holds for every model in the list.">
        <source></source>
        <translation>%1 Ihre Antwort gilt für alle Modelle der Liste.</translation>
    </message>
    <message id="%1 models answer otherwise" numerus="yes">
        <source></source>
        <translation>
            <numerusform>%1 Modell antwortet anders</numerusform>
            <numerusform>%1 Modelle antworten anders</numerusform>
        </translation>
    </message>
    <message id="SQNR down to %1 dB">
        <source></source>
        <translation>SQNR bis hinab auf %1 dB</translation>
    </message>
    <message id="(root)">
        <source></source>
        <translation>(Wurzel)</translation>
    </message>
    <message id="The exported file; %1 samples, physical units" numerus="yes">
        <source></source>
        <translation>
            <numerusform>Exportierte Datei; %1 Beispiel, phys. Einheiten</numerusform>
            <numerusform>Exportierte Datei; %1 Beispiele, phys. Einheiten</numerusform>
        </translation>
    </message>
    <message id="Simulated; %1 samples, physical units" numerus="yes">
        <source></source>
        <translation>
            <numerusform>Simuliert; %1 Beispiel, phys. Einheiten</numerusform>
            <numerusform>Simuliert; %1 Beispiele, phys. Einheiten</numerusform>
        </translation>
    </message>
    <message id="Searched">
        <source></source>
        <translation>Suche</translation>
    </message>
    <message id="%1, on %2 samples">
        <source></source>
        <translation>%1, an %2 Beispielen</translation>
    </message>
    <message id="Confirmed">
        <source></source>
        <translation>Bestätigt</translation>
    </message>
    <message id="not yet; Export measures the file itself">
        <source></source>
        <translation>noch nicht; der Export misst die Datei selbst</translation>
    </message>
    <message id="%1 in %2 tensors" numerus="yes">
        <source></source>
        <translation>
            <numerusform>%1 in %2 Tensor</numerusform>
            <numerusform>%1 in %2 Tensoren</numerusform>
        </translation>
    </message>
    <message id="Kind">
        <source></source>
        <translation>Art</translation>
    </message>
    <message id="Training">
        <source></source>
        <translation>Training</translation>
    </message>
    <message id="Averaged weights">
        <source></source>
        <translation>Gemittelte Gewichte</translation>
    </message>
    <message id="Weights">
        <source></source>
        <translation>Gewichte</translation>
    </message>
    <message id="%1 parameters under %2">
        <source></source>
        <translation>%1 Parameter unter %2</translation>
    </message>
    <message id="on %1 samples, simulated, without the slow repairs" numerus="yes">
        <source></source>
        <translation>
            <numerusform>an %1 Beispiel, simuliert, ohne die langsamen Korrekturen</numerusform>
            <numerusform>an %1 Beispielen, simuliert, ohne die langsamen Korrekturen</numerusform>
        </translation>
    </message>
    <message id="on %1 samples, simulated" numerus="yes">
        <source></source>
        <translation>
            <numerusform>an %1 Beispiel, simuliert</numerusform>
            <numerusform>an %1 Beispielen, simuliert</numerusform>
        </translation>
    </message>
    <message id="Calibration">
        <source></source>
        <translation>Kalibrierung</translation>
    </message>
    <message id="Calibrated on %1 samples, measured on %2" numerus="yes">
        <source></source>
        <translation>
            <numerusform>Mit %1 Beispiel kalibriert, an %2 gemessen</numerusform>
            <numerusform>Mit %1 Beispielen kalibriert, an %2 gemessen</numerusform>
        </translation>
    </message>
    <message id="With what earlier layers added; on %1 samples" numerus="yes">
        <source></source>
        <translation>
            <numerusform>Samt Beitrag früherer Schichten; an %1 Beispiel</numerusform>
            <numerusform>Samt Beitrag früherer Schichten; an %1 Beispielen</numerusform>
        </translation>
    </message>
    <message id="Each compressed alone; on %1 samples" numerus="yes">
        <source></source>
        <translation>
            <numerusform>Jede einzeln komprimiert; an %1 Beispiel</numerusform>
            <numerusform>Jede einzeln komprimiert; an %1 Beispielen</numerusform>
        </translation>
    </message>
    <message id="%1 is open in another Bitpress.">
        <source></source>
        <translation>%1 ist in einer anderen Bitpress-Instanz geöffnet.</translation>
    </message>
    <message id="Close it there, or work on a copy.">
        <source></source>
        <translation>Schließen Sie es dort oder arbeiten Sie mit einer Kopie.</translation>
    </message>
    <message id="A copy with the latest changes is among the recent files, as unsaved work.">
        <source></source>
        <translation>Eine Kopie mit den letzten Änderungen steht als ungespeicherte Arbeit bei den zuletzt verwendeten Dateien.</translation>
    </message>
    <message id="The latest changes are not saved anywhere.">
        <source></source>
        <translation>Die letzten Änderungen sind nirgends gespeichert.</translation>
    </message>
    <message id="The project builds or scores its model by running %1, with your rights.">
        <source></source>
        <translation>Das Projekt baut oder bewertet sein Modell, indem es %1 mit Ihren Rechten ausführt.</translation>
    </message>
    <message id="%1 has weights of its own, so it shares its settings with all below it.">
        <source></source>
        <translation>%1 hat eigene Gewichte und teilt daher seine Einstellungen mit allem darunter.</translation>
    </message>
    <message id="Allow more, or click a point to take its recipe.">
        <source></source>
        <translation>Erhöhen Sie das Budget oder klicken Sie auf einen Punkt, um sein Rezept zu übernehmen.</translation>
    </message>
    <message id="Measuring the new settings">
        <source></source>
        <translation>Neue Einstellungen werden gemessen</translation>
    </message>
    <message id="it is nested more than %1 levels deep">
        <source></source>
        <translation>die Verschachtelung ist tiefer als %1 Ebenen</translation>
    </message>
    <message id="its description takes more than %1">
        <source></source>
        <translation>die Beschreibung ist größer als %1</translation>
    </message>
    <message id="it holds more than %1 values">
        <source></source>
        <translation>es sind mehr als %1 Werte</translation>
    </message>
    <message id="it has a name of more than %1 characters">
        <source></source>
        <translation>ein Name hat mehr als %1 Zeichen</translation>
    </message>
    <message id="its graph has more than %1 nodes">
        <source></source>
        <translation>der Graph hat mehr als %1 Knoten</translation>
    </message>
    <message id="it holds more than %1 tensors or entries">
        <source></source>
        <translation>es sind mehr als %1 Tensoren oder Einträge</translation>
    </message>
    <message id="it has a tensor of more than %1 axes">
        <source></source>
        <translation>ein Tensor hat mehr als %1 Achsen</translation>
    </message>
    <message id="its records have more than %1 different keys">
        <source></source>
        <translation>die Datensätze haben mehr als %1 verschiedene Schlüssel</translation>
    </message>
    <message id="it has, or would be resized to, more than %1 pixels">
        <source></source>
        <translation>das Bild hat mehr als %1 Pixel, oder hätte sie nach dem Skalieren</translation>
    </message>
    <message id="%1 is beyond Bitpress&apos;s limits: %2.">
        <source></source>
        <translation>%1 überschreitet die Grenzen von Bitpress: %2.</translation>
    </message>
    <message id="Check that it is the right file, and where it comes from.">
        <source></source>
        <translation>Prüfen Sie, ob es die richtige Datei ist und woher sie stammt.</translation>
    </message>
    <message id="%1 of it unpack to %2, more than %3 times as much">
        <source></source>
        <translation>%1 davon ergeben entpackt %2, mehr als das %3-Fache</translation>
    </message>
    <message id="%1 was cut short, or its disk failed, while it was being read.">
        <source></source>
        <translation>%1 wurde während des Lesens gekürzt, oder der Datenträger ist ausgefallen.</translation>
    </message>
    <message id="There is not enough memory: %1 more is needed, and %2 is free.">
        <source></source>
        <translation>Der Speicher reicht nicht: Es werden weitere %1 gebraucht, frei sind %2.</translation>
    </message>
    <message id="%1 is a folder, a pipe or a device, not a file.">
        <source></source>
        <translation>%1 ist keine Datei, sondern ein Ordner, eine Pipe oder ein Gerät.</translation>
    </message>
    <message id="%1 was ended by signal %2 (%3).">
        <source></source>
        <translation>%1 wurde durch Signal %2 beendet (%3).</translation>
    </message>
    <message id="%1 hangs: it has neither answered nor computed for %2 s.">
        <source></source>
        <translation>%1 hängt: Seit %2 s hat es weder geantwortet noch gerechnet.</translation>
    </message>
    <message id="Try again. If it rightly waits so long, set BITPRESS_PATIENCE to more seconds.">
        <source></source>
        <translation>Versuchen Sie es erneut. Wenn es zu Recht so lange wartet, setzen Sie BITPRESS_PATIENCE auf mehr Sekunden.</translation>
    </message>
    <message id="%1 leads to %2, outside its folder.">
        <source></source>
        <translation>%1 führt zu %2, außerhalb des eigenen Ordners.</translation>
    </message>
    <message id="If you know that file and mean to use it, copy it into the folder.">
        <source></source>
        <translation>Wenn Sie diese Datei kennen und verwenden wollen, kopieren Sie sie in den Ordner.</translation>
    </message>
    <message id="%1 names &quot;%2&quot;, outside its folder.">
        <source></source>
        <translation>%1 nennt „%2“, außerhalb des eigenen Ordners.</translation>
    </message>
    <message id="Batches of %1 would take about %2 of memory, which is not free, so the samples are fed %3 at a time.">
        <source></source>
        <translation>Batches der Größe %1 bräuchten etwa %2 Speicher. So viel ist nicht frei, daher wird mit der Größe %3 gerechnet.</translation>
    </message>
    <message id="The work may take about %1 of memory, which is more than is free. If it fails, close other programs or use a larger machine.">
        <source></source>
        <translation>Die Arbeit kann etwa %1 Speicher brauchen, mehr als frei ist. Wenn sie fehlschlägt, schließen Sie andere Programme oder nehmen Sie einen größeren Rechner.</translation>
    </message>
    <message id="with %1 it caused %2% of the error">
        <source></source>
        <translation>mit %1 verursachte sie %2 % des Fehlers</translation>
    </message>
    <message id="the model was over its budget with %1">
        <source></source>
        <translation>mit %1 lag das Modell über dem Budget</translation>
    </message>
    <message id="its inputs seem to be unscaled, and there are no samples to check it on">
        <source></source>
        <translation>ihre Eingaben scheinen unskaliert zu sein, und es gibt keine Beispiele zur Prüfung</translation>
    </message>
    <message id="there are no samples to calibrate on">
        <source></source>
        <translation>es gibt keine Beispiele zum Kalibrieren</translation>
    </message>
    <message id="Choosing the ranges by their effect">
        <source></source>
        <translation>Wertebereiche werden nach ihrer Wirkung gewählt</translation>
    </message>
    <message id="The reference is no PyTorch model.">
        <source></source>
        <translation>Die Referenz ist kein PyTorch-Modell.</translation>
    </message>
    <message id="The reference is compressed itself.">
        <source></source>
        <translation>Die Referenz ist selbst komprimiert.</translation>
    </message>
    <message id="Only torchao can run it.">
        <source></source>
        <translation>Nur torchao kann es ausführen.</translation>
    </message>
    <message id="Writing the float model for the same runtime">
        <source></source>
        <translation>Float-Modell wird für dieselbe Laufzeitumgebung geschrieben</translation>
    </message>
    <message id="The layers cannot be scored, so the cheapest are raised first. %1">
        <source></source>
        <translation>Die Schichten lassen sich nicht bewerten, daher werden die günstigsten zuerst angehoben. %1</translation>
    </message>
    <message id="A repair is left out. %1">
        <source></source>
        <translation>Eine Reparatur entfällt. %1</translation>
    </message>
    <message id="on its large maps, float kernels were faster">
        <source></source>
        <translation>auf ihren großen Merkmalskarten waren Float-Kernel schneller</translation>
    </message>
    <message id="within the budget, int8 kernels were no faster than float">
        <source></source>
        <translation>innerhalb des Budgets waren int8-Kernel nicht schneller als Float</translation>
    </message>
    <message id="%1 is, or belongs to, the input %2, so it is never replaced.">
        <source></source>
        <translation>%1 ist die Eingabe %2 oder gehört zu ihr und wird daher nie ersetzt.</translation>
    </message>
    <message id="Choose another name.">
        <source></source>
        <translation>Wählen Sie einen anderen Namen.</translation>
    </message>
    <message id="There is no encoding called &quot;%1&quot;.">
        <source></source>
        <translation>Es gibt keine Kodierung namens „%1“.</translation>
    </message>
    <message id="Give a name such as windows-1252, gbk or utf-16le%s.">
        <source></source>
        <translation>Geben Sie einen Namen wie windows-1252, gbk oder utf-16le an%s.</translation>
    </message>
    <message id="%1, line %2: a byte is not valid %3.">
        <source></source>
        <translation>%1, Zeile %2: Ein Byte ist kein gültiges %3.</translation>
    </message>
    <message id="Save the file as UTF-8.">
        <source></source>
        <translation>Speichern Sie die Datei als UTF-8.</translation>
    </message>
    <message id="Repair that line, save the file as UTF-8, or name its encoding, such as windows-1252%s.">
        <source></source>
        <translation>Korrigieren Sie diese Zeile, speichern Sie die Datei als UTF-8, oder nennen Sie ihre Kodierung, etwa windows-1252%s.</translation>
    </message>
    <message id="the output &quot;%1&quot; differs from float in %2 of %3 values, and simulated in %4">
        <source></source>
        <translation>die Ausgabe „%1“ weicht in %2 von %3 Werten von Float ab, simuliert in %4</translation>
    </message>
    <message id="the output &quot;%1&quot; has an SQNR of %2 dB, and simulated of %3 dB">
        <source></source>
        <translation>die Ausgabe „%1“ hat ein SQNR von %2 dB, simuliert von %3 dB</translation>
    </message>
    <message id="Verifying the steps with the cache">
        <source></source>
        <translation>Schritte mit dem Cache werden geprüft</translation>
    </message>
    <message id="With its cache, the file does not behave as its simulation: %1">
        <source></source>
        <translation>Mit ihrem Cache verhält sich die Datei nicht wie ihre Simulation: %1</translation>
    </message>
    <message id="Verifying the written file at other sizes">
        <source></source>
        <translation>Geschriebene Datei wird bei anderen Größen geprüft</translation>
    </message>
    <message id="Export the model with that axis fixed, or in another format, and please report this.">
        <source></source>
        <translation>Exportieren Sie das Modell mit fester Achse oder in einem anderen Format, und melden Sie dies bitte.</translation>
    </message>
    <message id="The file does not behave as its simulation on %1: %2">
        <source></source>
        <translation>Die Datei verhält sich bei %1 nicht wie ihre Simulation: %2</translation>
    </message>
    <message id="The model needs %1, which this format cannot check. Check it before each call.">
        <source></source>
        <translation>Das Modell braucht %1, was dieses Format nicht prüfen kann. Prüfen Sie es vor jedem Aufruf.</translation>
    </message>
    <message id="The file takes %1, although the model needs %2.">
        <source></source>
        <translation>Die Datei nimmt %1 an, obwohl das Modell %2 braucht.</translation>
    </message>
    <message id="Other">
        <source></source>
        <translation>Sonstige</translation>
    </message>
    <message id="points of F1 lost (estimated)">
        <source></source>
        <translation>Punkte F1 verloren (geschätzt)</translation>
    </message>
    <message id="Token classification">
        <source></source>
        <translation>Token-Klassifikation</translation>
    </message>
    <message id="Decomposing operators with PyTorch">
        <source></source>
        <translation>Operatoren werden mit PyTorch zerlegt</translation>
    </message>
    <message id="&quot;%1&quot; is complex, and ONNX Runtime has only real tensors.">
        <source></source>
        <translation>„%1“ ist komplex, und ONNX Runtime kennt nur reelle Tensoren.</translation>
    </message>
    <message id="Pass it through torch.view_as_real, or export as .pt2.">
        <source></source>
        <translation>Wandeln Sie es mit torch.view_as_real um, oder exportieren Sie als .pt2.</translation>
    </message>
    <message id="%1 holds other arrays than the files before it.">
        <source></source>
        <translation>%1 enthält andere Arrays als die Dateien davor.</translation>
    </message>
    <message id="Give labels in every file, or in none.">
        <source></source>
        <translation>Geben Sie Labels in jeder Datei an oder in keiner.</translation>
    </message>
    <message id="%1 names &quot;%2&quot; as the adapter&apos;s base, and that is no Hugging Face model.">
        <source></source>
        <translation>%1 nennt „%2“ als Basis des Adapters, und das ist kein Hugging-Face-Modell.</translation>
    </message>
    <message id="Set &quot;base_model_name_or_path&quot; to the base model&apos;s folder or hub name.">
        <source></source>
        <translation>Setzen Sie „base_model_name_or_path“ auf den Ordner oder den Hub-Namen des Basismodells.</translation>
    </message>
    <message id="The adapter is merged into its base, %1.">
        <source></source>
        <translation>Der Adapter wird in sein Basismodell %1 eingerechnet.</translation>
    </message>
    <message id="%1 has no column headed &quot;%2&quot;, so its clips count as unlabelled.">
        <source></source>
        <translation>%1 hat keine Spalte „%2“, daher gelten die Aufnahmen als ungelabelt.</translation>
    </message>
    <message id="Clips in %1 that have no transcript, and are not scored: %2 of %3.">
        <source></source>
        <translation>Aufnahmen in %1, die kein Transkript haben und nicht bewertet werden: %2 von %3.</translation>
    </message>
    <message id="%1 lists no sound file.">
        <source></source>
        <translation>%1 nennt keine Audiodatei.</translation>
    </message>
    <message id="%1 holds no arrays, and the model takes neither images nor sound: its inputs are %2.">
        <source></source>
        <translation>%1 enthält keine Arrays, und das Modell nimmt weder Bilder noch Ton: Seine Eingaben sind %2.</translation>
    </message>
    <message id="Give the samples as an .npz file with an array for each input. If it takes sound, give its card the key &quot;audio&quot;.">
        <source></source>
        <translation>Geben Sie die Beispiele als .npz-Datei mit einem Array je Eingabe an. Wenn es Ton nimmt, geben Sie seiner Modellkarte den Schlüssel „audio“.</translation>
    </message>
    <message id="These files in %1 are not clips of a kind that Bitpress reads, and are left out: %2.">
        <source></source>
        <translation>Diese Dateien in %1 sind keine Aufnahmen, die Bitpress liest, und werden ausgelassen: %2.</translation>
    </message>
    <message id="%1 is not in COCO&apos;s format.">
        <source></source>
        <translation>%1 ist nicht im COCO-Format.</translation>
    </message>
    <message id="It needs &quot;images&quot; with an id and a file_name, &quot;categories&quot; with an id and a name, and &quot;annotations&quot; with an image_id, a category_id and a bbox or a segmentation.">
        <source></source>
        <translation>Nötig sind „images“ mit id und file_name, „categories“ mit id und name sowie „annotations“ mit image_id, category_id und bbox oder segmentation.</translation>
    </message>
    <message id="%1, annotation %2">
        <source></source>
        <translation>%1, Annotation %2</translation>
    </message>
    <message id="Objects in %1 whose category or photo is left out: %2.">
        <source></source>
        <translation>Objekte in %1, deren Kategorie oder Foto ausgelassen wird: %2.</translation>
    </message>
    <message id="The photos of %1, such as &quot;%2&quot;, are not in %3.">
        <source></source>
        <translation>Die Fotos von %1, etwa „%2“, liegen nicht in %3.</translation>
    </message>
    <message id="Give the folder that holds them%s.">
        <source></source>
        <translation>Geben Sie den Ordner an, der sie enthält%s.</translation>
    </message>
    <message id="The boxes and masks of %1 are not used, because the model is neither a detector nor a segmenter. If it is one, name its task%s.">
        <source></source>
        <translation>Die Boxen und Masken von %1 werden nicht verwendet, denn das Modell erkennt keine Objekte und segmentiert nicht. Falls doch, nennen Sie seine Aufgabe%s.</translation>
    </message>
    <message id="%1, image %2">
        <source></source>
        <translation>%1, Bild %2</translation>
    </message>
    <message id="%1 is not in SQuAD&apos;s format, at question %2.">
        <source></source>
        <translation>%1 ist bei Frage %2 nicht im SQuAD-Format.</translation>
    </message>
    <message id="Each entry of &quot;data&quot; needs &quot;paragraphs&quot;, each with a &quot;context&quot; and &quot;qas&quot;.">
        <source></source>
        <translation>Jeder Eintrag von „data“ braucht „paragraphs“, jeweils mit „context“ und „qas“.</translation>
    </message>
    <message id="%1 lacks the questions or their passages.">
        <source></source>
        <translation>In %1 fehlen die Fragen oder ihre Textstellen.</translation>
    </message>
    <message id="Questions in %1 that are cut to %2 tokens: %3 of %4.">
        <source></source>
        <translation>Fragen in %1, die auf %2 Tokens gekürzt werden: %3 von %4.</translation>
    </message>
    <message id="Long passages are read in overlapping windows of %1 tokens, so the %2 questions of %3 make %4 samples.">
        <source></source>
        <translation>Lange Textstellen werden in überlappenden Fenstern von %1 Tokens gelesen, daher ergeben die %2 Fragen von %3 zusammen %4 Beispiele.</translation>
    </message>
    <message id="The clip %1 cannot be decoded: %2.">
        <source></source>
        <translation>Die Aufnahme %1 kann nicht dekodiert werden: %2.</translation>
    </message>
    <message id="%1 is not a box in YOLO&apos;s format.">
        <source></source>
        <translation>%1 ist keine Box im YOLO-Format.</translation>
    </message>
    <message id="Write a class number, and the centre, width and height as shares of the photo, from 0 to 1.">
        <source></source>
        <translation>Schreiben Sie eine Klassennummer sowie Mitte, Breite und Höhe als Anteile des Fotos von 0 bis 1.</translation>
    </message>
    <message id="Photos in %1 that have no file of labels, and so no objects: %2.">
        <source></source>
        <translation>Fotos in %1, die keine Label-Datei und damit keine Objekte haben: %2.</translation>
    </message>
    <message id="The metric &quot;%1&quot; names no function in a Python file.">
        <source></source>
        <translation>Die Metrik „%1“ nennt keine Funktion in einer Python-Datei.</translation>
    </message>
    <message id="Write it as FILE.py:FUNCTION%s.">
        <source></source>
        <translation>Schreiben Sie sie als DATEI.py:FUNKTION%s.</translation>
    </message>
    <message id="a detection head, whose boxes and scores need separate scales">
        <source></source>
        <translation>ein Detektionskopf, dessen Boxen und Scores getrennte Skalen brauchen</translation>
    </message>
    <message id="Trying your metric">
        <source></source>
        <translation>Ihre Metrik wird ausprobiert</translation>
    </message>
    <message id="Give one%s, or choose the preset &quot;weights&quot;.">
        <source></source>
        <translation>Geben Sie eine an%s, oder wählen Sie die Voreinstellung „weights“.</translation>
    </message>
    <message id="The recipe scores the model by running %1, with your rights.">
        <source></source>
        <translation>Das Rezept bewertet das Modell, indem es %1 mit Ihren Rechten ausführt.</translation>
    </message>
    <message id="If you trust that code, allow it%s, or name the metric yourself%s.">
        <source></source>
        <translation>Wenn Sie diesem Code vertrauen, erlauben Sie ihn%s, oder nennen Sie die Metrik selbst%s.</translation>
    </message>
    <message id="That is not a time budget.">
        <source></source>
        <translation>Das ist kein Zeitbudget.</translation>
    </message>
    <message id="Give the minutes that learning may take, from 0 to 10080%s.">
        <source></source>
        <translation>Geben Sie die Minuten an, die das Lernen dauern darf, von 0 bis 10080%s.</translation>
    </message>
    <message id="Labels">
        <source></source>
        <translation>Labels</translation>
    </message>
    <message id="%1 s">
        <source></source>
        <translation>%1 s</translation>
    </message>
    <message id="Green boxes match the reference&apos;s. Orange ones are new, and dashed red ones are missing.">
        <source></source>
        <translation>Grüne Boxen entsprechen denen der Referenz. Orange sind neu, rot gestrichelte fehlen.</translation>
    </message>
    <message id="Red pixels differ from the reference&apos;s.">
        <source></source>
        <translation>Rote Pixel weichen von der Referenz ab.</translation>
    </message>
    <message id="The nearest neighbours. New ones are highlighted, and lost ones are struck out.">
        <source></source>
        <translation>Die nächsten Nachbarn. Neue sind hervorgehoben, verlorene durchgestrichen.</translation>
    </message>
    <message id="mAP">
        <source></source>
        <translation>mAP</translation>
    </message>
    <message id="points of mAP lost">
        <source></source>
        <translation>Punkte mAP verloren</translation>
    </message>
    <message id="mAP at 0.5">
        <source></source>
        <translation>mAP bei 0,5</translation>
    </message>
    <message id="Matched boxes">
        <source></source>
        <translation>Passende Boxen</translation>
    </message>
    <message id="%1 of confident boxes have a partner">
        <source></source>
        <translation>%1 der sicheren Boxen haben ein Gegenstück</translation>
    </message>
    <message id="points of mAP lost (estimated from matched boxes)">
        <source></source>
        <translation>Punkte mAP verloren (aus passenden Boxen geschätzt)</translation>
    </message>
    <message id="Object detection">
        <source></source>
        <translation>Objekterkennung</translation>
    </message>
    <message id="That needs images as input, and outputs as DETR, YOLO or torchvision give them, in the layout that &quot;boxes&quot; names.">
        <source></source>
        <translation>Dafür braucht es Bilder als Eingabe und Ausgaben wie bei DETR, YOLO oder torchvision, in der Anordnung, die „boxes“ nennt.</translation>
    </message>
    <message id="no object">
        <source></source>
        <translation>kein Objekt</translation>
    </message>
    <message id="Exact match">
        <source></source>
        <translation>Exakte Treffer</translation>
    </message>
    <message id="Same answers">
        <source></source>
        <translation>Gleiche Antworten</translation>
    </message>
    <message id="%1 of answers are the same">
        <source></source>
        <translation>%1 der Antworten sind gleich</translation>
    </message>
    <message id="Question answering">
        <source></source>
        <translation>Fragen beantworten</translation>
    </message>
    <message id="That needs the input input_ids, and two outputs of [batch, tokens] for the answer&apos;s start and end.">
        <source></source>
        <translation>Dafür braucht es die Eingabe input_ids und zwei Ausgaben der Form [Batch, Tokens] für Anfang und Ende der Antwort.</translation>
    </message>
    <message id="no answer">
        <source></source>
        <translation>keine Antwort</translation>
    </message>
    <message id="R²">
        <source></source>
        <translation>R²</translation>
    </message>
    <message id="points of R² lost">
        <source></source>
        <translation>Punkte R² verloren</translation>
    </message>
    <message id="Mean error">
        <source></source>
        <translation>Mittlerer Fehler</translation>
    </message>
    <message id="RMS error">
        <source></source>
        <translation>RMS-Fehler</translation>
    </message>
    <message id="Regression">
        <source></source>
        <translation>Regression</translation>
    </message>
    <message id="That needs a first output with the same number of values for every sample.">
        <source></source>
        <translation>Dafür braucht es eine erste Ausgabe mit gleich vielen Werten für jedes Beispiel.</translation>
    </message>
    <message id="mIoU">
        <source></source>
        <translation>mIoU</translation>
    </message>
    <message id="points of mIoU lost">
        <source></source>
        <translation>Punkte mIoU verloren</translation>
    </message>
    <message id="Agreeing pixels">
        <source></source>
        <translation>Gleiche Pixel</translation>
    </message>
    <message id="%1 of pixels have the same class">
        <source></source>
        <translation>%1 der Pixel haben dieselbe Klasse</translation>
    </message>
    <message id="points of mIoU lost (estimated from agreeing pixels)">
        <source></source>
        <translation>Punkte mIoU verloren (aus gleichen Pixeln geschätzt)</translation>
    </message>
    <message id="Segmentation">
        <source></source>
        <translation>Segmentierung</translation>
    </message>
    <message id="That needs images as input, and a first output of [batch, classes, height, width] or [batch, height, width].">
        <source></source>
        <translation>Dafür braucht es Bilder als Eingabe und eine erste Ausgabe der Form [Batch, Klassen, Höhe, Breite] oder [Batch, Höhe, Breite].</translation>
    </message>
    <message id="Word error rate">
        <source></source>
        <translation>Wortfehlerrate</translation>
    </message>
    <message id="points more word error rate">
        <source></source>
        <translation>Punkte höhere Wortfehlerrate</translation>
    </message>
    <message id="Character error rate">
        <source></source>
        <translation>Zeichenfehlerrate</translation>
    </message>
    <message id="Agreeing words">
        <source></source>
        <translation>Gleiche Wörter</translation>
    </message>
    <message id="%1 of words are the same">
        <source></source>
        <translation>%1 der Wörter sind gleich</translation>
    </message>
    <message id="points more word error rate (estimated from agreeing words)">
        <source></source>
        <translation>Punkte höhere Wortfehlerrate (aus gleichen Wörtern geschätzt)</translation>
    </message>
    <message id="Speech recognition">
        <source></source>
        <translation>Spracherkennung</translation>
    </message>
    <message id="That needs a first output of [batch, frames, classes], and an &quot;alphabet&quot; in the card with a text for each class.">
        <source></source>
        <translation>Dafür braucht es eine erste Ausgabe der Form [Batch, Frames, Klassen] und in der Modellkarte ein „alphabet“ mit einem Text je Klasse.</translation>
    </message>
    <message id="no words">
        <source></source>
        <translation>keine Wörter</translation>
    </message>
    <message id="The float model is writing samples">
        <source></source>
        <translation>Das Float-Modell schreibt Beispiele</translation>
    </message>
    <message id="Each source gets the model&apos;s prefix &quot;%1&quot;.">
        <source></source>
        <translation>Jeder Quelltext erhält das Präfix &quot;%1&quot; des Modells.</translation>
    </message>
    <message id="The sources get no prefix, although the model has some, such as &quot;%1&quot;. Head the columns with their languages, or give the prefix.">
        <source></source>
        <translation>Die Quelltexte erhalten kein Präfix, obwohl das Modell welche hat, etwa &quot;%1&quot;. Benennen Sie die Spalten nach ihren Sprachen, oder geben Sie das Präfix an.</translation>
    </message>
    <message id="%1: the source is the column &quot;%2&quot;, and the reference &quot;%3&quot;.">
        <source></source>
        <translation>%1: Der Quelltext ist die Spalte &quot;%2&quot; und die Referenz &quot;%3&quot;.</translation>
    </message>
    <message id="%1: the source is the column &quot;%2&quot;, and no column is the reference.">
        <source></source>
        <translation>%1: Der Quelltext ist die Spalte &quot;%2&quot;, und keine Spalte ist die Referenz.</translation>
    </message>
    <message id="a list of token ids">
        <source></source>
        <translation>eine Liste von Token-IDs</translation>
    </message>
    <message id="an object from languages to token ids">
        <source></source>
        <translation>ein Objekt von Sprachen zu Token-IDs</translation>
    </message>
    <message id="an object from tasks to texts">
        <source></source>
        <translation>ein Objekt von Aufgaben zu Texten</translation>
    </message>
    <message id="The model cannot be told a language.">
        <source></source>
        <translation>Dem Modell lässt sich keine Sprache vorgeben.</translation>
    </message>
    <message id="Leave out --language.">
        <source></source>
        <translation>Lassen Sie --language weg.</translation>
    </message>
    <message id="%1 is too large for a prompt.">
        <source></source>
        <translation>%1 ist zu groß für einen Prompt.</translation>
    </message>
    <message id="Give a text of at most %1.">
        <source></source>
        <translation>Geben Sie einen Text von höchstens %1 an.</translation>
    </message>
    <message id="%1">
        <source></source>
        <translation>%1</translation>
    </message>
    <message id="The answer was stopped at the limit of new tokens.">
        <source></source>
        <translation>Die Antwort wurde an der Grenze für neue Tokens abgebrochen.</translation>
    </message>
    <message id="The answer was stopped at the end of the model&apos;s context.">
        <source></source>
        <translation>Die Antwort wurde am Ende des Modellkontexts abgebrochen.</translation>
    </message>
    <message id="%1 takes a clip, not a text.">
        <source></source>
        <translation>%1 nimmt eine Aufnahme entgegen, keinen Text.</translation>
    </message>
    <message id="Give a WAV, FLAC, MP3 or Ogg file.">
        <source></source>
        <translation>Geben Sie eine WAV-, FLAC-, MP3- oder Ogg-Datei an.</translation>
    </message>
    <message id="%1 takes a text, not a clip.">
        <source></source>
        <translation>%1 nimmt einen Text entgegen, keine Aufnahme.</translation>
    </message>
    <message id="Give a prompt.">
        <source></source>
        <translation>Geben Sie einen Prompt an.</translation>
    </message>
    <message id="The prompt is empty.">
        <source></source>
        <translation>Der Prompt ist leer.</translation>
    </message>
    <message id="Give it some text.">
        <source></source>
        <translation>Geben Sie einen Text ein.</translation>
    </message>
    <message id="Without a chat template, only the last message is read.">
        <source></source>
        <translation>Ohne Chat-Vorlage wird nur die letzte Nachricht gelesen.</translation>
    </message>
    <message id="The prompt has %1 tokens, but the model takes at most %2.">
        <source></source>
        <translation>Der Prompt hat %1 Tokens, aber das Modell nimmt höchstens %2.</translation>
    </message>
    <message id="Shorten it, or split it into several.">
        <source></source>
        <translation>Kürzen Sie ihn, oder teilen Sie ihn in mehrere auf.</translation>
    </message>
    <message id="Part %1 of the clip was stopped at the end of the model&apos;s context.">
        <source></source>
        <translation>Teil %1 der Aufnahme wurde am Ende des Modellkontexts abgebrochen.</translation>
    </message>
    <message id="%1 is another kind of model than the reference, so its tokens are not tinted.">
        <source></source>
        <translation>%1 ist eine andere Art von Modell als die Referenz, daher werden seine Tokens nicht eingefärbt.</translation>
    </message>
    <message id="Answering">
        <source></source>
        <translation>Antwort wird geschrieben</translation>
    </message>
    <message id="The decoder has the input &quot;%1&quot;, which Bitpress cannot fill.">
        <source></source>
        <translation>Der Decoder hat die Eingabe &quot;%1&quot;, die Bitpress nicht füllen kann.</translation>
    </message>
    <message id="If it has an encoder, keep both files in one folder, as %1 and %2.">
        <source></source>
        <translation>Wenn er einen Encoder hat, legen Sie beide Dateien als %1 und %2 in einen Ordner.</translation>
    </message>
    <message id="The prompt is empty, and the model has no token to start with.">
        <source></source>
        <translation>Der Prompt ist leer, und das Modell hat kein Token, mit dem es beginnen kann.</translation>
    </message>
    <message id="KL divergence">
        <source></source>
        <translation>KL-Divergenz</translation>
    </message>
    <message id="%1 nats for each token">
        <source></source>
        <translation>%1 Nats je Token</translation>
    </message>
    <message id="points lost (estimated from the KL divergence)">
        <source></source>
        <translation>Punkte verloren (geschätzt aus der KL-Divergenz)</translation>
    </message>
    <message id="That needs an encoder-decoder that was opened from its Hugging Face folder.">
        <source></source>
        <translation>Dafür ist ein Encoder-Decoder nötig, der aus seinem Hugging-Face-Ordner geöffnet wurde.</translation>
    </message>
    <message id="points of chrF lost">
        <source></source>
        <translation>chrF-Punkte verloren</translation>
    </message>
    <message id="Translation or summary">
        <source></source>
        <translation>Übersetzung oder Zusammenfassung</translation>
    </message>
    <message id="The reference would end or break the line here. It finds that %2 times as likely.">
        <source></source>
        <translation>Die Referenz würde hier enden oder die Zeile umbrechen. Sie hält das für %2-mal so wahrscheinlich.</translation>
    </message>
    <message id="The reference would write &quot;%1&quot; here. It finds that %2 times as likely.">
        <source></source>
        <translation>Die Referenz würde hier &quot;%1&quot; schreiben. Sie hält das für %2-mal so wahrscheinlich.</translation>
    </message>
    <message id="The task or the preprocessing that %1 states cannot be read.">
        <source></source>
        <translation>Die Aufgabe oder die Vorverarbeitung, die %1 angibt, lässt sich nicht lesen.</translation>
    </message>
    <message id="Put a model card beside the file, as %1.">
        <source></source>
        <translation>Legen Sie eine Modellkarte als %1 neben die Datei.</translation>
    </message>
    <message id="%1 does not declare how many axes its input &quot;%2&quot; has.">
        <source></source>
        <translation>%1 gibt nicht an, wie viele Achsen die Eingabe „%2“ hat.</translation>
    </message>
    <message id="Export the model with the shapes of its inputs.">
        <source></source>
        <translation>Exportieren Sie das Modell mit den Formen seiner Eingaben.</translation>
    </message>
    <message id="nothing in it writes &quot;%1&quot;">
        <source></source>
        <translation>nichts darin schreibt „%1“</translation>
    </message>
    <message id="two of its nodes write &quot;%1&quot;">
        <source></source>
        <translation>zwei ihrer Knoten schreiben „%1“</translation>
    </message>
    <message id="its nodes depend on each other in a circle">
        <source></source>
        <translation>ihre Knoten hängen im Kreis voneinander ab</translation>
    </message>
    <message id="its functions do not fit their calls">
        <source></source>
        <translation>ihre Funktionen passen nicht zu deren Aufrufen</translation>
    </message>
    <message id="Bitpress&apos;s reading of %1 does not compute what ONNX Runtime does: the SQNR between them is %2 dB.">
        <source></source>
        <translation>So wie Bitpress %1 liest, berechnet es nicht dasselbe wie ONNX Runtime: Das SQNR zwischen beiden beträgt %2 dB.</translation>
    </message>
    <message id="Open the model that it was exported from, and please report this.">
        <source></source>
        <translation>Öffnen Sie das Modell, aus dem es exportiert wurde, und melden Sie dies bitte.</translation>
    </message>
    <message id="Block reconstruction">
        <source></source>
        <translation>Blockrekonstruktion</translation>
    </message>
    <message id="Learns each block&apos;s rounding, scales and ranges from the float block.">
        <source></source>
        <translation>Lernt Rundung, Skalen und Wertebereiche jedes Blocks vom Float-Block.</translation>
    </message>
    <message id="Channel padding">
        <source></source>
        <translation>Auffüllen der Kanäle</translation>
    </message>
    <message id="Adds a few idle channels where that makes static convolutions faster.">
        <source></source>
        <translation>Fügt einige leere Kanäle hinzu, wo das statische Faltungen beschleunigt.</translation>
    </message>
    <message id="Space to depth">
        <source></source>
        <translation>Space-to-Depth</translation>
    </message>
    <message id="Hands a photo to the first layer in blocks of pixels, which is faster.">
        <source></source>
        <translation>Übergibt der ersten Schicht ein Foto in Pixelblöcken, was schneller ist.</translation>
    </message>
    <message id="Distillation">
        <source></source>
        <translation>Destillation</translation>
    </message>
    <message id="Learns the scales, norms and biases from the float model&apos;s outputs.">
        <source></source>
        <translation>Lernt Skalen, Normierungen und Biases aus den Ausgaben des Float-Modells.</translation>
    </message>
    <message id="Clip search">
        <source></source>
        <translation>Clipping-Suche</translation>
    </message>
    <message id="Chooses the range of each int4 group by its effect on the layer&apos;s output.">
        <source></source>
        <translation>Wählt den Wertebereich jeder int4-Gruppe nach seiner Wirkung auf die Ausgabe der Schicht.</translation>
    </message>
    <message id="Asymmetric groups">
        <source></source>
        <translation>Asymmetrische Gruppen</translation>
    </message>
    <message id="Gives each int4 group a zero point, and a scale of one byte.">
        <source></source>
        <translation>Gibt jeder int4-Gruppe einen Nullpunkt und eine Skala von einem Byte.</translation>
    </message>
    <message id="Measuring the channels&apos; importance">
        <source></source>
        <translation>Die Wichtigkeit der Kanäle wird gemessen</translation>
    </message>
    <message id="Choosing the channels">
        <source></source>
        <translation>Die Kanäle werden ausgewählt</translation>
    </message>
    <message id="These layers keep their channels, since those that read them are too wide to be measured, or get no gradient: %1.">
        <source></source>
        <translation>Diese Schichten behalten ihre Kanäle, da die lesenden Schichten zu breit zum Messen sind oder keinen Gradienten erhalten: %1.</translation>
    </message>
    <message id="Only %1% of the multiplications in &quot;%2&quot; can be removed.">
        <source></source>
        <translation>Nur %1% der Multiplikationen in „%2“ lassen sich entfernen.</translation>
    </message>
    <message id="Pruning removed %1% of the multiplications. The channels that are left: %2.">
        <source></source>
        <translation>Das Pruning hat %1% der Multiplikationen entfernt. Verbleibende Kanäle: %2.</translation>
    </message>
    <message id="The channels&apos; importance cannot be measured, because %1.">
        <source></source>
        <translation>Die Wichtigkeit der Kanäle lässt sich nicht messen, weil %1.</translation>
    </message>
    <message id="Prune by the method &quot;structured&quot;, or give more samples%s.">
        <source></source>
        <translation>Beschneiden Sie mit der Methode &quot;structured&quot;, oder geben Sie mehr Beispiele an%s.</translation>
    </message>
    <message id="Refitting the layers">
        <source></source>
        <translation>Die Schichten werden neu angepasst</translation>
    </message>
    <message id="Nothing is learned. %1">
        <source></source>
        <translation>Es wird nichts gelernt. %1</translation>
    </message>
    <message id="Nothing is learned, because %1.">
        <source></source>
        <translation>Es wird nichts gelernt, weil %1.</translation>
    </message>
    <message id="Scale search">
        <source></source>
        <translation>Skalensuche</translation>
    </message>
    <message id="Gives finer int4 steps to the input channels that matter most.">
        <source></source>
        <translation>Gibt den wichtigsten Eingangskanälen feinere int4-Stufen.</translation>
    </message>
    <message id="Measuring the layers&apos; inputs">
        <source></source>
        <translation>Die Eingaben der Schichten werden gemessen</translation>
    </message>
    <message id="its checksum is wrong">
        <source></source>
        <translation>die Prüfsumme stimmt nicht</translation>
    </message>
    <message id="The learning starts again, since what an earlier run kept cannot be read. %1">
        <source></source>
        <translation>Das Lernen beginnt von vorn, da der Stand eines früheren Laufs nicht lesbar ist. %1</translation>
    </message>
    <message id="What has been learned cannot be kept for a restart. %1">
        <source></source>
        <translation>Das Gelernte lässt sich nicht für einen Neustart sichern. %1</translation>
    </message>
    <message id="The learning goes on from where an earlier run left it.">
        <source></source>
        <translation>Das Lernen geht dort weiter, wo ein früherer Lauf aufgehört hat.</translation>
    </message>
    <message id="Preparing to learn">
        <source></source>
        <translation>Das Lernen wird vorbereitet</translation>
    </message>
    <message id="%1 lowered the held-out loss from %2 to %3.">
        <source></source>
        <translation>%1 hat den Validierungsverlust von %2 auf %3 gesenkt.</translation>
    </message>
    <message id="%1 is not used, since it did not lower the held-out loss from %2.">
        <source></source>
        <translation>%1 wird nicht verwendet, da der Validierungsverlust von %2 dadurch nicht gesunken ist.</translation>
    </message>
    <message id="The learning was ended early, so this recipe gives another file when it runs to its end.">
        <source></source>
        <translation>Das Lernen wurde vorzeitig beendet. Läuft dieses Rezept bis zum Ende, ergibt es daher eine andere Datei.</translation>
    </message>
    <message id="Steps were skipped to keep the time budget, so another run may give another file.">
        <source></source>
        <translation>Um das Zeitbudget einzuhalten, wurden Schritte ausgelassen. Ein weiterer Lauf kann daher eine andere Datei ergeben.</translation>
    </message>
    <message id="the model changes its buffers or inputs">
        <source></source>
        <translation>das Modell seine Puffer oder Eingaben verändert</translation>
    </message>
    <message id="there are fewer than %1 calibration samples">
        <source></source>
        <translation>es weniger als %1 Kalibrierbeispiele gibt</translation>
    </message>
    <message id="%1 cannot run on a device.">
        <source></source>
        <translation>%1 kann nicht auf einem Gerät laufen.</translation>
    </message>
    <message id="Choose another format, or leave out the device.">
        <source></source>
        <translation>Wählen Sie ein anderes Format, oder lassen Sie das Gerät weg.</translation>
    </message>
    <message id="Bitpress does not write a model that generates for %1.">
        <source></source>
        <translation>Bitpress schreibt für %1 kein Modell, das Text erzeugt.</translation>
    </message>
    <message id="Export as ONNX or GGUF.">
        <source></source>
        <translation>Exportieren Sie als ONNX oder GGUF.</translation>
    </message>
    <message id="The model keeps state in %1, which %2 would take for a constant.">
        <source></source>
        <translation>Das Modell hält Zustand in %1, den %2 für eine Konstante halten würde.</translation>
    </message>
    <message id="&quot;%1&quot; is not the address of a device.">
        <source></source>
        <translation>„%1“ ist keine Adresse eines Geräts.</translation>
    </message>
    <message id="Write ssh://HOST, or in full ssh://USER@HOST:PORT/PATH/OF/python?provider=NAME&amp;threads=N, with letters, digits, &quot;.&quot;, &quot;_&quot; and &quot;-&quot; in its names.">
        <source></source>
        <translation>Schreiben Sie ssh://HOST oder vollständig ssh://USER@HOST:PORT/PFAD/ZU/python?provider=NAME&amp;threads=N, mit Buchstaben, Ziffern, „.“, „_“ und „-“ in den Namen.</translation>
    </message>
    <message id="Install an OpenSSH client.">
        <source></source>
        <translation>Installieren Sie einen OpenSSH-Client.</translation>
    </message>
    <message id="Connecting to %1">
        <source></source>
        <translation>Verbindung zu %1 wird aufgebaut</translation>
    </message>
    <message id="The connection to %1 was lost. %2">
        <source></source>
        <translation>Die Verbindung zu %1 ist abgebrochen. %2</translation>
    </message>
    <message id="Check the network and the device, and try again.">
        <source></source>
        <translation>Prüfen Sie das Netz und das Gerät, und versuchen Sie es erneut.</translation>
    </message>
    <message id="Cannot connect to %1. %2">
        <source></source>
        <translation>Keine Verbindung zu %1. %2</translation>
    </message>
    <message id="Make sure that &quot;%1&quot; logs in without asking anything. Accept the host&apos;s key there once, and give your own key to ssh-add.">
        <source></source>
        <translation>Sorgen Sie dafür, dass „%1“ ohne Rückfrage anmeldet. Bestätigen Sie dabei einmal den Schlüssel des Hosts, und übergeben Sie Ihren eigenen an ssh-add.</translation>
    </message>
    <message id="The runtime on %1 has crashed: %2">
        <source></source>
        <translation>Die Laufzeitumgebung auf %1 ist abgestürzt: %2</translation>
    </message>
    <message id="Check that the device has memory to spare.">
        <source></source>
        <translation>Prüfen Sie, ob das Gerät genug freien Speicher hat.</translation>
    </message>
    <message id="%1 has no %2.">
        <source></source>
        <translation>Auf %1 gibt es kein %2.</translation>
    </message>
    <message id="Python does not start on %1: %2">
        <source></source>
        <translation>Python startet auf %1 nicht: %2</translation>
    </message>
    <message id="It needs Python 3.8 or newer. To choose one, end the address with its path, such as /~/venv/bin/python.">
        <source></source>
        <translation>Nötig ist Python 3.8 oder neuer. Um eines zu wählen, hängen Sie seinen Pfad an die Adresse an, etwa /~/venv/bin/python.</translation>
    </message>
    <message id="On %1: %2">
        <source></source>
        <translation>Auf %1: %2</translation>
    </message>
    <message id="%1 on %2 lacks the package %3.">
        <source></source>
        <translation>%1 auf %2 fehlt das Paket %3.</translation>
    </message>
    <message id="Install it there with &quot;%1 -m pip install %2&quot;, or end the address with the path of a Python that has it.">
        <source></source>
        <translation>Installieren Sie es dort mit „%1 -m pip install %2“, oder hängen Sie den Pfad eines Python, das es hat, an die Adresse an.</translation>
    </message>
    <message id="The runtime on %1 has no provider %2, only %3.">
        <source></source>
        <translation>Die Laufzeitumgebung auf %1 hat keinen Provider %2, nur %3.</translation>
    </message>
    <message id="Name one of those, or install a build that has it.">
        <source></source>
        <translation>Nennen Sie einen davon, oder installieren Sie eine Ausgabe, die ihn hat.</translation>
    </message>
    <message id="Sending %1">
        <source></source>
        <translation>%1 wird gesendet</translation>
    </message>
    <message id="The device %1 is not in your list.">
        <source></source>
        <translation>Das Gerät %1 steht nicht in Ihrer Liste.</translation>
    </message>
    <message id="Add it if you want the model sent there%s.">
        <source></source>
        <translation>Fügen Sie es hinzu, wenn das Modell dorthin gesendet werden soll%s.</translation>
    </message>
    <message id="TensorRT (.onnx)">
        <source></source>
        <translation>TensorRT (.onnx)</translation>
    </message>
    <message id="NVIDIA GPU (TensorRT)">
        <source></source>
        <translation>NVIDIA-GPU (TensorRT)</translation>
    </message>
    <message id="TensorRT takes int8 only in static layers">
        <source></source>
        <translation>TensorRT nimmt int8 nur in statischen Schichten an</translation>
    </message>
    <message id="This file has not run on TensorRT. It keeps TensorRT&apos;s rules for Q/DQ nodes, and was verified on ONNX Runtime.">
        <source></source>
        <translation>Diese Datei ist nicht auf TensorRT gelaufen. Sie hält dessen Regeln für Q/DQ-Knoten ein und wurde mit ONNX Runtime geprüft.</translation>
    </message>
    <message id="Pass the state as inputs and outputs, or export as ONNX.">
        <source></source>
        <translation>Übergeben Sie den Zustand als Ein- und Ausgaben, oder exportieren Sie als ONNX.</translation>
    </message>
    <message id="only a device with TensorRT can time it">
        <source></source>
        <translation>nur ein Gerät mit TensorRT kann die Zeit messen</translation>
    </message>
    <message id="it has no operator %1">
        <source></source>
        <translation>es keinen Operator %1 hat</translation>
    </message>
    <message id="it reads int8 constants only through DequantizeLinear">
        <source></source>
        <translation>es int8-Konstanten nur über DequantizeLinear liest</translation>
    </message>
    <message id="its scales must be positive constants">
        <source></source>
        <translation>seine Skalen positive Konstanten sein müssen</translation>
    </message>
    <message id="its codes must be int8, with a zero point of 0">
        <source></source>
        <translation>seine Codes int8 mit dem Nullpunkt 0 sein müssen</translation>
    </message>
    <message id="its activations must have one scale">
        <source></source>
        <translation>seine Aktivierungen eine einzige Skala haben müssen</translation>
    </message>
    <message id="Export as ONNX for ONNX Runtime, or change that part of the model.">
        <source></source>
        <translation>Exportieren Sie als ONNX für ONNX Runtime, oder ändern Sie diesen Teil des Modells.</translation>
    </message>
    <message id="TensorRT 10 reads opsets up to %1, and the file would have %2.">
        <source></source>
        <translation>TensorRT 10 liest Opsets bis %1, die Datei hätte aber %2.</translation>
    </message>
    <message id="TensorRT cannot read these nodes, because %1: %2.">
        <source></source>
        <translation>TensorRT kann diese Knoten nicht lesen, weil %1: %2.</translation>
    </message>
    <message id="This build of llama.cpp uses neither AVX nor NEON, so its times say little about one that does. Put such a build on the PATH to have it used.">
        <source></source>
        <translation>Dieser Build von llama.cpp nutzt weder AVX noch NEON, daher sagen seine Zeiten wenig über einen aus, der das tut. Legen Sie einen solchen Build in den PATH, damit er verwendet wird.</translation>
    </message>
    <message id="llama.cpp (.gguf)">
        <source></source>
        <translation>llama.cpp (.gguf)</translation>
    </message>
    <message id="llama.cpp leaves a table of positions unquantized">
        <source></source>
        <translation>llama.cpp lässt eine Positionstabelle unquantisiert</translation>
    </message>
    <message id="llama.cpp needs layers of equal width, so a GGUF file cannot lose channels.">
        <source></source>
        <translation>llama.cpp braucht gleich breite Schichten, daher kann eine GGUF-Datei keine Kanäle verlieren.</translation>
    </message>
    <message id="Leave out the pruning, or export as ONNX.">
        <source></source>
        <translation>Lassen Sie das Pruning weg oder exportieren Sie als ONNX.</translation>
    </message>
    <message id="Verifying the tokenizer in the file">
        <source></source>
        <translation>Der Tokenizer in der Datei wird geprüft</translation>
    </message>
    <message id="llama.cpp and the model&apos;s own tokenizer split %1 differently.">
        <source></source>
        <translation>llama.cpp und der eigene Tokenizer des Modells zerlegen %1 unterschiedlich.</translation>
    </message>
    <message id="llama.cpp&apos;s architecture has no place for the weights of %1.">
        <source></source>
        <translation>Die Architektur von llama.cpp hat keinen Platz für die Gewichte von %1.</translation>
    </message>
    <message id="GGUF holds only a model that generates, with its key-value cache.">
        <source></source>
        <translation>GGUF fasst nur ein Modell, das Text erzeugt, samt Key-Value-Cache.</translation>
    </message>
    <message id="Open the Hugging Face folder of the language model itself.">
        <source></source>
        <translation>Öffnen Sie den Hugging-Face-Ordner des Sprachmodells selbst.</translation>
    </message>
    <message id="The model&apos;s tokenizer cannot be written as GGUF: %1.">
        <source></source>
        <translation>Der Tokenizer des Modells lässt sich nicht als GGUF schreiben: %1.</translation>
    </message>
    <message id="it splits words unlike those of GPT-2, SmolLM, Qwen2 and Llama">
        <source></source>
        <translation>er trennt Wörter anders als die von GPT-2, SmolLM, Qwen2 und Llama</translation>
    </message>
    <message id="it has no tokenizer.json with byte-pair merges">
        <source></source>
        <translation>er hat keine tokenizer.json mit Byte-Pair-Merges</translation>
    </message>
    <message id="a token has the id %1">
        <source></source>
        <translation>ein Token hat die ID %1</translation>
    </message>
    <message id="%1 has no weights beside it.">
        <source></source>
        <translation>Neben %1 liegen keine Gewichte.</translation>
    </message>
    <message id="Keep %1 in the same folder.">
        <source></source>
        <translation>Legen Sie %1 in denselben Ordner.</translation>
    </message>
    <message id="OpenVINO (.xml)">
        <source></source>
        <translation>OpenVINO (.xml)</translation>
    </message>
    <message id="Intel processor (OpenVINO)">
        <source></source>
        <translation>Intel-Prozessor (OpenVINO)</translation>
    </message>
    <message id="OpenVINO&apos;s files have no dynamic layers">
        <source></source>
        <translation>OpenVINO-Dateien haben keine dynamischen Schichten</translation>
    </message>
    <message id="Smaller, but multiplied in float">
        <source></source>
        <translation>Kleiner, aber in Gleitkomma multipliziert</translation>
    </message>
    <message id="OpenVINO is asked for float32 outside the int8 layers, here and in load_example.py. Left to itself, it takes 16 bits on some processors.">
        <source></source>
        <translation>OpenVINO rechnet außerhalb der int8-Schichten auf Anweisung in float32, hier und in load_example.py. Von sich aus nimmt es auf manchen Prozessoren 16 Bit.</translation>
    </message>
    <message id="The calibration cannot be kept for another time. %1">
        <source></source>
        <translation>Die Kalibrierung lässt sich nicht für ein anderes Mal aufbewahren. %1</translation>
    </message>
    <message id="Install %1 (%2 GB)">
        <source></source>
        <translation>%1 installieren (%2 GB)</translation>
    </message>
</context>
<context>
    <name>Consent</name>
    <message>
        <source>Run this model&apos;s code?</source>
        <translation>Den Code dieses Modells ausführen?</translation>
    </message>
    <message>
        <source>It could read, change or send any of your files. Go on only if you trust its authors.</source>
        <translation>Er könnte jede Ihrer Dateien lesen, ändern oder versenden. Fahren Sie nur fort, wenn Sie seinen Autoren vertrauen.</translation>
    </message>
    <message>
        <source>Run the code</source>
        <translation>Code ausführen</translation>
    </message>
</context>
<context>
    <name>RecentFiles</name>
    <message>
        <source>Unsaved work on %1, from %2</source>
        <translation>Ungespeicherte Arbeit an %1, Stand %2</translation>
    </message>
</context>
<context>
    <name>Sensitivity</name>
    <message>
        <source>Alone it moves the outputs by %1% (weights %2%, activations %3%).</source>
        <translation>Allein verändert diese Schicht die Ausgaben um %1% (Gewichte %2%, Aktivierungen %3%).</translation>
    </message>
</context>
<context>
    <name>SettingPlace</name>
    <message>
        <source>Data</source>
        <translation>Daten</translation>
    </message>
    <message>
        <source>File &gt; Python Interpreter</source>
        <translation>Datei &gt; Python-Interpreter</translation>
    </message>
    <message>
        <source>File &gt; Devices</source>
        <translation>Datei &gt; Geräte</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::AboutDialog</name>
    <message>
        <source>About Bitpress</source>
        <translation>Über Bitpress</translation>
    </message>
    <message>
        <source>Bitpress %1</source>
        <translation>Bitpress %1</translation>
    </message>
    <message>
        <source>Licence</source>
        <translation>Lizenz</translation>
    </message>
    <message>
        <source>Libraries</source>
        <translation>Bibliotheken</translation>
    </message>
    <message>
        <source>Source code</source>
        <translation>Quellcode</translation>
    </message>
    <message>
        <source>Makes trained models smaller and faster. German and Chinese are model-translated.</source>
        <translation>Macht trainierte Modelle kleiner und schneller. Deutsch und Chinesisch wurden von einem Sprachmodell übersetzt.</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::AccuracyPlot</name>
    <message>
        <source>%1: change from float</source>
        <translation>%1: Änderung gegenüber Float</translation>
    </message>
    <message>
        <source>calibration samples seen</source>
        <translation>gesehene Kalibrierbeispiele</translation>
    </message>
    <message>
        <source>Accuracy</source>
        <translation>Genauigkeit</translation>
    </message>
    <message>
        <source>Measuring the first point…</source>
        <translation>Erster Punkt wird gemessen…</translation>
    </message>
    <message>
        <source>Calibrate a model to watch its accuracy here.</source>
        <translation>Kalibrieren Sie ein Modell, um hier seine Genauigkeit zu verfolgen.</translation>
    </message>
    <message>
        <source>Before the export&apos;s tuning; simulated on %L1 samples</source>
        <translation>Vor der Abstimmung beim Export; simuliert mit %L1 Beispielen</translation>
    </message>
    <message>
        <source>Simulated on %L1 held-out samples; 95% intervals</source>
        <translation>Simuliert an %L1 zurückgehaltenen Beispielen; 95%-Intervalle</translation>
    </message>
    <message>
        <source>Simulated on %L1 of the held-out samples, the last point on %L2</source>
        <translation>Simuliert an %L1 der zurückgehaltenen Beispiele, der letzte Punkt an %L2</translation>
    </message>
    <message>
        <source>● %1, percent</source>
        <translation>● %1, Prozent</translation>
    </message>
    <message>
        <source>percent</source>
        <translation>Prozent</translation>
    </message>
    <message>
        <source>points</source>
        <translation>Punkte</translation>
    </message>
    <message>
        <source>float, %1</source>
        <translation>Float, %1</translation>
    </message>
    <message>
        <source>budget</source>
        <translation>Budget</translation>
    </message>
    <message>
        <source>exported</source>
        <translation>exportiert</translation>
    </message>
    <message>
        <source>Agreement with the float model, and SQNR</source>
        <translation>Übereinstimmung mit Float-Modell und SQNR</translation>
    </message>
    <message>
        <source>◆ SQNR, dB</source>
        <translation>◆ SQNR, dB</translation>
    </message>
    <message>
        <source>SQNR against the float model</source>
        <translation>SQNR gegenüber dem Float-Modell</translation>
    </message>
    <message>
        <source>dB</source>
        <translation>dB</translation>
    </message>
    <message>
        <source>%1; lower is better</source>
        <translation>%1; niedriger ist besser</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ActionPanel</name>
    <message>
        <source>View</source>
        <translation>Ansicht</translation>
    </message>
    <message>
        <source>Action</source>
        <translation>Aktion</translation>
    </message>
    <message>
        <source>Which of the policy&apos;s outputs to plot</source>
        <translation>Welche Ausgabe der Policy dargestellt wird</translation>
    </message>
    <message>
        <source>Begin with the worst sample; the errors by step and dimension cover all samples</source>
        <translation>Beginnen Sie mit dem schlechtesten Beispiel; die Fehler pro Schritt und Dimension umfassen alle Beispiele</translation>
    </message>
    <message>
        <source>Worst sample</source>
        <translation>Schlechtestes Beispiel</translation>
    </message>
    <message>
        <source>Sample %L1</source>
        <translation>Beispiel %L1</translation>
    </message>
    <message>
        <source>Error along the chunk</source>
        <translation>Fehler im Chunk-Verlauf</translation>
    </message>
    <message>
        <source>Error by dimension</source>
        <translation>Fehler pro Dimension</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ActionPlot</name>
    <message>
        <source>from float</source>
        <translation>zu Float</translation>
    </message>
    <message>
        <source>from demo</source>
        <translation>zur Demo</translation>
    </message>
    <message>
        <source>float from demo</source>
        <translation>Float zur Demo</translation>
    </message>
    <message>
        <source>Actions</source>
        <translation>Aktionen</translation>
    </message>
    <message>
        <source>Calibrate the policy to see its actions.</source>
        <translation>Kalibrieren Sie die Policy, um ihre Aktionen zu sehen.</translation>
    </message>
    <message>
        <source>Float and compressed actions</source>
        <translation>Aktionen: Float und komprimiert</translation>
    </message>
    <message>
        <source>step in the chunk</source>
        <translation>Schritt im Chunk</translation>
    </message>
    <message>
        <source>demo</source>
        <translation>Demo</translation>
    </message>
    <message>
        <source>float</source>
        <translation>Float</translation>
    </message>
    <message>
        <source>compressed</source>
        <translation>komprimiert</translation>
    </message>
    <message>
        <source>action</source>
        <translation>Aktion</translation>
    </message>
    <message>
        <source>Error along the chunk</source>
        <translation>Fehler im Chunk-Verlauf</translation>
    </message>
    <message>
        <source>mean error</source>
        <translation>mittl. Fehler</translation>
    </message>
    <message>
        <source>Error by dimension</source>
        <translation>Fehler pro Dimension</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::AnswerColumn</name>
    <message>
        <source>%1 (reference)</source>
        <translation>%1 (Referenz)</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ArchitectureBar</name>
    <message>
        <source>Leave out extra weights</source>
        <translation>Überzählige Gewichte auslassen</translation>
    </message>
    <message>
        <source>A torchvision or timm name, or file.py:function</source>
        <translation>Name aus torchvision oder timm, oder file.py:function</translation>
    </message>
    <message>
        <source>Architecture</source>
        <translation>Architektur</translation>
    </message>
    <message>
        <source>A torchvision or timm name, or your own file.py:function</source>
        <translation>Ein Name aus torchvision oder timm, oder Ihre eigene file.py:function</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>Gewichte</translation>
    </message>
    <message>
        <source>Averaged weights are usually the more accurate</source>
        <translation>Gemittelte Gewichte sind meist genauer</translation>
    </message>
    <message>
        <source>Otherwise weights that the architecture has no place for are an error</source>
        <translation>Sonst gelten Gewichte, für die die Architektur keinen Platz hat, als Fehler</translation>
    </message>
    <message>
        <source>My own code…</source>
        <translation>Eigener Code…</translation>
    </message>
    <message>
        <source>Build the model</source>
        <translation>Modell erstellen</translation>
    </message>
    <message>
        <source>%1, averaged (EMA), %2 parameters</source>
        <translation>%1, gemittelt (EMA), %2 Parameter</translation>
    </message>
    <message>
        <source>%1, %2 parameters</source>
        <translation>%1, %2 Parameter</translation>
    </message>
    <message>
        <source>No architecture can be suggested: %1</source>
        <translation>Kein Architekturvorschlag möglich: %1</translation>
    </message>
    <message>
        <source>Choose the architecture that the weights were trained in.</source>
        <translation>Wählen Sie die Architektur, mit der die Gewichte trainiert wurden.</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::CauseBox</name>
    <message>
        <source>Apply the fix</source>
        <translation>Korrektur anwenden</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ChartPlot</name>
    <message>
        <source>Bars are 95% intervals.</source>
        <translation>Balken sind 95%-Intervalle.</translation>
    </message>
    <message>
        <source>%1: %2 at %3</source>
        <translation>%1: %2 bei %3</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::CheckpointModel</name>
    <message>
        <source>Unreadable</source>
        <translation>Nicht lesbar</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Größe</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>Art</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>Parameter</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>Training</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>Datum</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::CheckpointPanel</name>
    <message>
        <source>No checkpoints to show. Choose or drop a folder of training runs.</source>
        <translation>Keine Checkpoints. Wählen Sie einen Ordner mit Trainingsläufen oder ziehen Sie ihn hierher.</translation>
    </message>
    <message>
        <source>Go to the parent folder</source>
        <translation>Zum übergeordneten Ordner</translation>
    </message>
    <message>
        <source>Choose the folder to browse</source>
        <translation>Ordner zum Durchsuchen wählen</translation>
    </message>
    <message>
        <source>Browse the models downloaded from the Hugging Face hub</source>
        <translation>Vom Hugging Face Hub heruntergeladene Modelle durchsuchen</translation>
    </message>
    <message>
        <source>The folder to browse</source>
        <translation>Zu durchsuchender Ordner</translation>
    </message>
    <message>
        <source>Type or paste a path, and press Enter</source>
        <translation>Pfad eingeben oder einfügen und Enter drücken</translation>
    </message>
    <message>
        <source>Filter by name, kind or metric</source>
        <translation>Nach Name, Art oder Metrik filtern</translation>
    </message>
    <message>
        <source>Also searches the folders below</source>
        <translation>Durchsucht auch die Unterordner</translation>
    </message>
    <message>
        <source>Browse checkpoints</source>
        <translation>Checkpoints durchsuchen</translation>
    </message>
    <message>
        <source>Checkpoints</source>
        <translation>Checkpoints</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ColumnEditor</name>
    <message>
        <source>Text column</source>
        <translation>Textspalte</translation>
    </message>
    <message>
        <source>Second text</source>
        <translation>Zweiter Text</translation>
    </message>
    <message>
        <source>Label column</source>
        <translation>Label-Spalte</translation>
    </message>
    <message>
        <source>Your label</source>
        <translation>Ihr Label</translation>
    </message>
    <message>
        <source>The model&apos;s class</source>
        <translation>Klasse des Modells</translation>
    </message>
    <message>
        <source>Change it if the preview shows the wrong column</source>
        <translation>Ändern Sie dies, wenn die Vorschau die falsche Spalte zeigt</translation>
    </message>
    <message>
        <source>The model&apos;s own</source>
        <translation>Das des Modells</translation>
    </message>
    <message>
        <source>The text that goes before each source of a translation, or none</source>
        <translation>Der Text, der vor jedem Quelltext einer Übersetzung steht, oder none</translation>
    </message>
    <message>
        <source>Prefix</source>
        <translation>Präfix</translation>
    </message>
    <message>
        <source>(none)</source>
        <translation>(keine)</translation>
    </message>
    <message>
        <source>(leave out)</source>
        <translation>(auslassen)</translation>
    </message>
    <message>
        <source>Choose the class that this label means</source>
        <translation>Wählen Sie die Klasse, für die dieses Label steht</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>Wählen…</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::CompareForm</name>
    <message>
        <source>The bundles were calibrated on some of these samples, which flatters them.</source>
        <translation>Die Bundles wurden mit einigen dieser Beispiele kalibriert, was ihre Ergebnisse schönt.</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>Modelle</translation>
    </message>
    <message>
        <source>The first is the reference. Drop checkpoints, ONNX files or bundles here.</source>
        <translation>Das erste ist die Referenz. Ziehen Sie Checkpoints, ONNX-Dateien oder Bundles hierher.</translation>
    </message>
    <message>
        <source>A folder of images, a table or a file of arrays</source>
        <translation>Bildordner, Tabelle oder Datei mit Arrays</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>Beispiele</translation>
    </message>
    <message>
        <source>Every model is run on all of them. With labels, you get the accuracy too.</source>
        <translation>Jedes Modell läuft mit allen Beispielen. Mit Labels erhalten Sie auch die Genauigkeit.</translation>
    </message>
    <message>
        <source>Batch</source>
        <translation>Batch</translation>
    </message>
    <message>
        <source>Time 1 for a robot or one request at a time, and more for bulk work</source>
        <translation>Messen Sie mit 1 für Roboter oder einzelne Anfragen, mit mehr für Massenverarbeitung</translation>
    </message>
    <message>
        <source>All</source>
        <translation>Alle</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>Threads</translation>
    </message>
    <message>
        <source>Choose as many as the model will have where it is deployed</source>
        <translation>Wählen Sie so viele, wie das Modell im Einsatz haben wird</translation>
    </message>
    <message>
        <source>Time on</source>
        <translation>Zeit messen auf</translation>
    </message>
    <message>
        <source>&amp;Add</source>
        <translation>&amp;Hinzufügen</translation>
    </message>
    <message>
        <source>A Checkpoint, ONNX, GGUF or OpenVINO &amp;File…</source>
        <translation>Eine Checkpoint-, ONNX-, GGUF- oder OpenVINO-&amp;Datei…</translation>
    </message>
    <message>
        <source>Add models</source>
        <translation>Modelle hinzufügen</translation>
    </message>
    <message>
        <source>A &amp;Bundle or Model Folder…</source>
        <translation>&amp;Bundle oder Modellordner…</translation>
    </message>
    <message>
        <source>From the &amp;Hub…</source>
        <translation>Vom &amp;Hub…</translation>
    </message>
    <message>
        <source>The model&apos;s name, such as timm/resnet18.a1_in1k</source>
        <translation>Name des Modells, etwa timm/resnet18.a1_in1k</translation>
    </message>
    <message>
        <source>Re&amp;move</source>
        <translation>&amp;Entfernen</translation>
    </message>
    <message>
        <source>Make &amp;Reference</source>
        <translation>Als &amp;Referenz</translation>
    </message>
    <message>
        <source>Measure the others against the selected model</source>
        <translation>Die anderen am ausgewählten Modell messen</translation>
    </message>
    <message>
        <source>Folder…</source>
        <translation>Ordner…</translation>
    </message>
    <message>
        <source>File…</source>
        <translation>Datei…</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::CompareSession</name>
    <message>
        <source>Stopped.</source>
        <translation>Gestoppt.</translation>
    </message>
    <message>
        <source>Compared. Every figure is measured on the file itself.</source>
        <translation>Vergleich fertig. Jeder Wert ist an der Datei selbst gemessen.</translation>
    </message>
    <message>
        <source>The report is in %1</source>
        <translation>Der Bericht liegt in %1</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::CompareWindow</name>
    <message>
        <source>Notes</source>
        <translation>Hinweise</translation>
    </message>
    <message>
        <source>The main window is working, which would distort the times.</source>
        <translation>Das Hauptfenster arbeitet gerade, was die Zeiten verfälschen würde.</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>Vergleich</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>Ergebnisse</translation>
    </message>
    <message>
        <source>&amp;Overview</source>
        <translation>Über&amp;sicht</translation>
    </message>
    <message>
        <source>Mod&amp;ules</source>
        <translation>&amp;Module</translation>
    </message>
    <message>
        <source>R&amp;ecipes</source>
        <translation>Re&amp;zepte</translation>
    </message>
    <message>
        <source>&amp;Time</source>
        <translation>Zei&amp;t</translation>
    </message>
    <message>
        <source>&amp;Samples</source>
        <translation>&amp;Beispiele</translation>
    </message>
    <message>
        <source>Tr&amp;y it</source>
        <translation>Aus&amp;probieren</translation>
    </message>
    <message>
        <source>Add the float model and its bundles, choose samples, and press Compare.</source>
        <translation>Fügen Sie das Float-Modell und seine Bundles hinzu, wählen Sie Beispiele und klicken Sie auf „Vergleichen“.</translation>
    </message>
    <message>
        <source>Tr&amp;y a Prompt or a Clip</source>
        <translation>Prompt oder Aufnahme aus&amp;probieren</translation>
    </message>
    <message>
        <source>For models that chat, translate or transcribe. It needs no samples.</source>
        <translation>Für Modelle, die chatten, übersetzen oder transkribieren. Beispiele sind nicht nötig.</translation>
    </message>
    <message>
        <source>Comparing…</source>
        <translation>Vergleich läuft …</translation>
    </message>
    <message>
        <source>Sa&amp;ve Report…</source>
        <translation>Bericht s&amp;peichern…</translation>
    </message>
    <message>
        <source>&amp;Compare</source>
        <translation>&amp;Vergleichen</translation>
    </message>
    <message>
        <source>HTML and PDF are for people, and hold the worst samples; CSV and JSON are for programs</source>
        <translation>HTML und PDF sind für Menschen und enthalten die schlechtesten Beispiele; CSV und JSON sind für Programme</translation>
    </message>
    <message>
        <source>Run every model on the samples, then time and profile them</source>
        <translation>Jedes Modell mit den Beispielen ausführen, dann Zeit und Profil messen</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>Übersicht</translation>
    </message>
    <message>
        <source>Recipes</source>
        <translation>Rezepte</translation>
    </message>
    <message>
        <source>Where the time goes</source>
        <translation>Wo die Zeit bleibt</translation>
    </message>
    <message>
        <source>Time by layer</source>
        <translation>Zeit pro Schicht</translation>
    </message>
    <message>
        <source>Only ONNX files and float models can be profiled.</source>
        <translation>Profiling ist nur für ONNX-Dateien und Float-Modelle möglich.</translation>
    </message>
    <message>
        <source>Why is it not faster?</source>
        <translation>Warum ist es nicht schneller?</translation>
    </message>
    <message>
        <source>Save the report</source>
        <translation>Bericht speichern</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::DataDialog</name>
    <message>
        <source>Samples</source>
        <translation>Beispiele</translation>
    </message>
    <message>
        <source>If empty, some calibration samples are kept apart</source>
        <translation>Wenn leer, werden einige Kalibrierbeispiele zurückgehalten</translation>
    </message>
    <message>
        <source>%1 A hundred typical samples are enough to calibrate; labels are needed only for accuracy.</source>
        <translation>%1 Hundert typische Beispiele genügen zum Kalibrieren; Labels sind nur für die Genauigkeit nötig.</translation>
    </message>
    <message>
        <source>Calibration samples</source>
        <translation>Kalibrierbeispiele</translation>
    </message>
    <message>
        <source>Inputs like those that the model will meet</source>
        <translation>Eingaben, wie sie das Modell im Einsatz erhält</translation>
    </message>
    <message>
        <source>Evaluation samples</source>
        <translation>Evaluierungsbeispiele</translation>
    </message>
    <message>
        <source>Other samples, with labels if you have them, to measure the accuracy on</source>
        <translation>Andere Beispiele zum Messen der Genauigkeit, möglichst mit Labels</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>Einstellungen</translation>
    </message>
    <message>
        <source>Reading</source>
        <translation>Einlesen</translation>
    </message>
    <message>
        <source>Preprocessing</source>
        <translation>Vorverarbeitung</translation>
    </message>
    <message>
        <source>Calibration</source>
        <translation>Kalibrierung</translation>
    </message>
    <message>
        <source>As for ImageNet</source>
        <translation>Wie für ImageNet</translation>
    </message>
    <message>
        <source>Set the steps…</source>
        <translation>Schritte festlegen…</translation>
    </message>
    <message>
        <source>As for YOLO</source>
        <translation>Wie für YOLO</translation>
    </message>
    <message>
        <source>This model does not say how its photos were prepared in training.</source>
        <translation>Dieses Modell gibt nicht an, wie seine Fotos im Training vorbereitet wurden.</translation>
    </message>
    <message>
        <source>File…</source>
        <translation>Datei…</translation>
    </message>
    <message>
        <source>Folder…</source>
        <translation>Ordner…</translation>
    </message>
    <message>
        <source>Samples (*.csv *.tsv *.parquet *.xlsx *.txt *.jsonl *.ndjson *.json *.conll *.bio *.iob *.iob2 *.npz *.npy *.safetensors)</source>
        <translation>Beispiele (*.csv *.tsv *.parquet *.xlsx *.txt *.jsonl *.ndjson *.json *.conll *.bio *.iob *.iob2 *.npz *.npy *.safetensors)</translation>
    </message>
    <message>
        <source>Folder of samples</source>
        <translation>Ordner mit Beispielen</translation>
    </message>
    <message>
        <source>Keep apart, at least</source>
        <translation>Mind. zurückhalten</translation>
    </message>
    <message>
        <source>Raise it for narrower intervals, when there are no evaluation samples</source>
        <translation>Erhöhen Sie den Wert für engere Intervalle, wenn es keine Evaluierungsbeispiele gibt</translation>
    </message>
    <message>
        <source>% to evaluate on</source>
        <translation>% zum Evaluieren</translation>
    </message>
    <message>
        <source>Shuffle with the seed</source>
        <translation>Seed zum Mischen</translation>
    </message>
    <message>
        <source>Change it to see how much the choice of samples matters</source>
        <translation>Ändern Sie ihn, um zu sehen, wie viel die Auswahl der Beispiele ausmacht</translation>
    </message>
    <message>
        <source>Tokens in a text, at most</source>
        <translation>Max. Tokens pro Text</translation>
    </message>
    <message>
        <source>Set it as in production; longer texts are cut</source>
        <translation>Wie im Produktivbetrieb einstellen; längere Texte werden gekürzt</translation>
    </message>
    <message>
        <source>Batches, at most</source>
        <translation>Max. Batches</translation>
    </message>
    <message>
        <source>Raise it if the accuracy curve has not settled by its last point</source>
        <translation>Erhöhen Sie den Wert, wenn die Genauigkeitskurve am letzten Punkt noch nicht stabil ist</translation>
    </message>
    <message>
        <source>Batch size</source>
        <translation>Batchgröße</translation>
    </message>
    <message>
        <source>Lower it if memory is short</source>
        <translation>Verringern Sie den Wert, wenn der Arbeitsspeicher knapp ist</translation>
    </message>
    <message>
        <source>Min-max: clips nothing</source>
        <translation>Min-Max: kappt nichts</translation>
    </message>
    <message>
        <source>Percentile: clips a fixed share</source>
        <translation>Perzentil: kappt festen Anteil</translation>
    </message>
    <message>
        <source>MSE: least squared error</source>
        <translation>MSE: kleinster quadr. Fehler</translation>
    </message>
    <message>
        <source>Cubic: spares strong activations</source>
        <translation>Kubisch: schont hohe Aktivierungen</translation>
    </message>
    <message>
        <source>Output: least effect on the outputs</source>
        <translation>Output: geringste Wirkung auf die Ausgaben</translation>
    </message>
    <message>
        <source>Try another if the histograms show that too much or too little is clipped</source>
        <translation>Probieren Sie einen anderen, wenn laut Histogrammen zu viel oder zu wenig gekappt wird</translation>
    </message>
    <message>
        <source>Lower it to clip more of the rare, large values</source>
        <translation>Verringern Sie den Wert, um mehr der seltenen großen Werte zu kappen</translation>
    </message>
    <message>
        <source>Observer</source>
        <translation>Observer</translation>
    </message>
    <message>
        <source>Percentile</source>
        <translation>Perzentil</translation>
    </message>
    <message>
        <source>Choose samples to see them as the model will.</source>
        <translation>Wählen Sie Beispiele, um sie so zu sehen wie das Modell.</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::DeviceBox</name>
    <message>
        <source>Device</source>
        <translation>Gerät</translation>
    </message>
    <message>
        <source>The machine on whose runtime the files are timed</source>
        <translation>Der Rechner, auf dessen Laufzeitumgebung die Zeiten gemessen werden</translation>
    </message>
    <message>
        <source>This machine</source>
        <translation>Dieser Rechner</translation>
    </message>
    <message>
        <source>Edit the devices…</source>
        <translation>Geräte bearbeiten…</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::DevicesDialog</name>
    <message>
        <source>Devices</source>
        <translation>Geräte</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>Adresse</translation>
    </message>
    <message>
        <source>May get my samples</source>
        <translation>Darf meine Beispiele erhalten</translation>
    </message>
    <message>
        <source>A device that may not get samples gets made-up inputs</source>
        <translation>Ein Gerät, das keine Beispiele erhalten darf, bekommt erfundene Eingaben</translation>
    </message>
    <message>
        <source>The user, the port and the path of Python are optional. End it with ?provider=CUDA to choose an execution provider.</source>
        <translation>Benutzer, Port und Pfad von Python sind optional. Mit ?provider=CUDA am Ende wählen Sie einen Execution Provider.</translation>
    </message>
    <message>
        <source>&amp;Add</source>
        <translation>&amp;Hinzufügen</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>Prüfen</translation>
    </message>
    <message>
        <source>Re&amp;move</source>
        <translation>&amp;Entfernen</translation>
    </message>
    <message>
        <source>Bitpress verifies and times files on a device through your own ssh, which must log in without asking anything. The device needs Python and the runtime, and nothing is left on it.</source>
        <translation>Bitpress prüft Dateien auf einem Gerät und misst dort ihre Zeiten, über Ihr eigenes ssh, das sich ohne Rückfrage anmelden muss. Das Gerät braucht Python und die Laufzeitumgebung; es bleibt nichts darauf zurück.</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ErrorBanner</name>
    <message>
        <source>Details</source>
        <translation>Details</translation>
    </message>
    <message>
        <source>Open the setting</source>
        <translation>Einstellung öffnen</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>Schließen</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ExportDialog</name>
    <message>
        <source>Replace what is there</source>
        <translation>Vorhandenes ersetzen</translation>
    </message>
    <message>
        <source>Measure it under torch.compile (takes a few minutes)</source>
        <translation>Mit torch.compile messen (dauert einige Minuten)</translation>
    </message>
    <message>
        <source>Keep a few of my samples in the bundle, to verify it with</source>
        <translation>Einige meiner Beispiele zum Verifizieren im Bundle ablegen</translation>
    </message>
    <message>
        <source>Only add the two ONNX files to the model&apos;s own folder</source>
        <translation>Nur die beiden ONNX-Dateien im Ordner des Modells ablegen</translation>
    </message>
    <message>
        <source>Export for %1</source>
        <translation>Exportieren für %1</translation>
    </message>
    <message>
        <source>Without it, accuracy is simulated and speed is not measured</source>
        <translation>Andernfalls wird die Genauigkeit simuliert und das Tempo nicht gemessen</translation>
    </message>
    <message>
        <source>Otherwise the bundle holds only made-up inputs</source>
        <translation>Andernfalls enthält das Bundle nur synthetische Eingaben</translation>
    </message>
    <message>
        <source> Hz</source>
        <translation> Hz</translation>
    </message>
    <message>
        <source>None</source>
        <translation>Keine</translation>
    </message>
    <message>
        <source>How often the model must answer; its worst latency is judged by it</source>
        <translation>Wie oft das Modell antworten muss; daran wird seine höchste Latenz gemessen</translation>
    </message>
    <message>
        <source>Put it in…</source>
        <translation>Ablegen in…</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>Exportieren</translation>
    </message>
    <message>
        <source>Add to the &amp;Queue</source>
        <translation>In die &amp;Warteschlange</translation>
    </message>
    <message>
        <source>To set up several recipes first, and export them all from the Runs panel</source>
        <translation>Um erst mehrere Rezepte einzurichten und dann alle im Bereich „Läufe“ zu exportieren</translation>
    </message>
    <message>
        <source>Bundle folder</source>
        <translation>Bundle-Ordner</translation>
    </message>
    <message>
        <source>A new folder; its name is also the run&apos;s</source>
        <translation>Ein neuer Ordner; sein Name ist auch der des Laufs</translation>
    </message>
    <message>
        <source>The old bundle stays until the new one has been verified</source>
        <translation>Das alte Bundle bleibt erhalten, bis das neue verifiziert ist</translation>
    </message>
    <message>
        <source>For a server that reads the model&apos;s folder</source>
        <translation>Für einen Server, der den Ordner des Modells liest</translation>
    </message>
    <message>
        <source>Time it on</source>
        <translation>Zeit messen auf</translation>
    </message>
    <message>
        <source>Control rate</source>
        <translation>Regelfrequenz</translation>
    </message>
    <message>
        <source>Put the bundle in</source>
        <translation>Bundle ablegen in</translation>
    </message>
    <message>
        <source>A run in the queue is going to write there.</source>
        <translation>Ein Lauf in der Warteschlange wird dorthin schreiben.</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::FactoryChooser</name>
    <message>
        <source>Your model&apos;s code</source>
        <translation>Code Ihres Modells</translation>
    </message>
    <message>
        <source>Python files (*.py)</source>
        <translation>Python-Dateien (*.py)</translation>
    </message>
    <message>
        <source>The function that returns the model and its example inputs. It will be run.</source>
        <translation>Die Funktion, die das Modell und seine Beispieleingaben zurückgibt. Sie wird ausgeführt.</translation>
    </message>
    <message>
        <source>Your metric</source>
        <translation>Ihre Metrik</translation>
    </message>
    <message>
        <source>The function that scores the outputs. It will be run.</source>
        <translation>Die Funktion, die die Ausgaben bewertet. Sie wird ausgeführt.</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::GoalBox</name>
    <message>
        <source>Custom</source>
        <translation>Eigene Wahl</translation>
    </message>
    <message>
        <source>By scheme…</source>
        <translation>Nach Schema…</translation>
    </message>
    <message>
        <source>What the export aims for</source>
        <translation>Worauf der Export zielt</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::HistogramPlot</name>
    <message>
        <source>value</source>
        <translation>Wert</translation>
    </message>
    <message>
        <source>count</source>
        <translation>Anzahl</translation>
    </message>
    <message>
        <source>Values from %L1 to %L2: about %L3</source>
        <translation>Werte von %L1 bis %L2: etwa %L3</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::InspectorPanel</name>
    <message>
        <source>Layer</source>
        <translation>Schicht</translation>
    </message>
    <message>
        <source>Select a layer to see its weights and activations.</source>
        <translation>Wählen Sie eine Schicht, um ihre Gewichte und Aktivierungen zu sehen.</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>Gewichte</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1, %2</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>Wird gelesen…</translation>
    </message>
    <message>
        <source>Select a tensor to see its values.</source>
        <translation>Wählen Sie einen Tensor, um seine Werte zu sehen.</translation>
    </message>
    <message>
        <source>Mean %L1, deviation %L2</source>
        <translation>Mittelwert %L1, Std.-Abw. %L2</translation>
    </message>
    <message>
        <source>Zeros: %L1</source>
        <translation>Nullen: %L1</translation>
    </message>
    <message>
        <source>NaN or infinite: %L1</source>
        <translation>NaN oder unendlich: %L1</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>Werte</translation>
    </message>
    <message>
        <source>from %L1 to %L2</source>
        <translation>von %L1 bis %L2</translation>
    </message>
    <message>
        <source>%1, %2 parameters, %3</source>
        <translation>%1, %2 Parameter, %3</translation>
    </message>
    <message>
        <source>Input %1: %2 %3</source>
        <translation>Eingabe %1: %2 %3</translation>
    </message>
    <message>
        <source>Weights %1</source>
        <translation>Gewichte %1</translation>
    </message>
    <message>
        <source>This layer has no stored float weight.</source>
        <translation>Diese Schicht hat kein gespeichertes Float-Gewicht.</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>Eingabe</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>Ausgabe</translation>
    </message>
    <message>
        <source>Calibrate to see the values and their clip range.</source>
        <translation>Kalibrieren Sie, um die Werte und ihre Kappungsgrenzen zu sehen.</translation>
    </message>
    <message>
        <source>each channel is scaled to fit</source>
        <translation>jeder Kanal wird passend skaliert</translation>
    </message>
    <message>
        <source>has no fixed range</source>
        <translation>hat keinen festen Wertebereich</translation>
    </message>
    <message>
        <source>keeps %L1 to %L2, clips %L3%</source>
        <translation>behält %L1 bis %L2, kappt %L3%</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::LayerErrorPlot</name>
    <message>
        <source>error, percent</source>
        <translation>Fehler, Prozent</translation>
    </message>
    <message>
        <source>Error by layer</source>
        <translation>Fehler pro Schicht</translation>
    </message>
    <message>
        <source>Calibrate a model to see where its error comes from.</source>
        <translation>Kalibrieren Sie ein Modell, um zu sehen, woher sein Fehler kommt.</translation>
    </message>
    <message>
        <source>Error by layer, before tuning</source>
        <translation>Fehler je Schicht, vor der Abstimmung</translation>
    </message>
    <message>
        <source>first to last; worst: %1</source>
        <translation>erste bis letzte; schlechteste: %1</translation>
    </message>
    <message>
        <source>%1
Error %2%, SQNR %3 dB</source>
        <translation>%1
Fehler %2%, SQNR %3 dB</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::LearningPlot</name>
    <message>
        <source>Held-out loss</source>
        <translation>Validierungsverlust</translation>
    </message>
    <message>
        <source>It appears here while the model learns.</source>
        <translation>Er erscheint hier, während das Modell lernt.</translation>
    </message>
    <message>
        <source>From %1 to %2, on samples that are not learned from</source>
        <translation>Von %1 auf %2, an Beispielen, aus denen nicht gelernt wird</translation>
    </message>
    <message>
        <source>percent of the learning</source>
        <translation>Prozent des Lernens</translation>
    </message>
    <message>
        <source>points, estimated</source>
        <translation>Punkte, geschätzt</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::LogPanel</name>
    <message>
        <source>Log</source>
        <translation>Log</translation>
    </message>
    <message>
        <source>Every stage, note and error appears here. Open a model to begin.</source>
        <translation>Hier erscheinen alle Schritte, Hinweise und Fehler. Öffnen Sie zunächst ein Modell.</translation>
    </message>
    <message>
        <source>Warning: %1</source>
        <translation>Warnung: %1</translation>
    </message>
    <message>
        <source>Note: %1</source>
        <translation>Hinweis: %1</translation>
    </message>
    <message>
        <source>Opened %1</source>
        <translation>%1 geöffnet</translation>
    </message>
    <message>
        <source>Stopped.</source>
        <translation>Gestoppt.</translation>
    </message>
    <message>
        <source>Run %1: %2</source>
        <translation>Lauf %1: %2</translation>
    </message>
    <message>
        <source>Error: %1 %2</source>
        <translation>Fehler: %1 %2</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::MainMenus</name>
    <message>
        <source>&amp;Help</source>
        <translation>&amp;Hilfe</translation>
    </message>
    <message>
        <source>&amp;About Bitpress</source>
        <translation>Über &amp;Bitpress</translation>
    </message>
    <message>
        <source>Open a &amp;Checkpoint…</source>
        <translation>&amp;Checkpoint öffnen…</translation>
    </message>
    <message>
        <source>Open a Model Fol&amp;der or Bundle…</source>
        <translation>&amp;Modellordner oder Bundle öffnen…</translation>
    </message>
    <message>
        <source>Open from the &amp;Hub…</source>
        <translation>Vom &amp;Hub öffnen…</translation>
    </message>
    <message>
        <source>Open the &amp;Example</source>
        <translation>B&amp;eispielmodell öffnen</translation>
    </message>
    <message>
        <source>Open a Model from &amp;Python Code…</source>
        <translation>Modell aus &amp;Python-Code öffnen…</translation>
    </message>
    <message>
        <source>&amp;Open a Project…</source>
        <translation>Projekt ö&amp;ffnen…</translation>
    </message>
    <message>
        <source>Open &amp;Recent</source>
        <translation>&amp;Zuletzt geöffnet</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>&amp;Datei</translation>
    </message>
    <message>
        <source>&amp;Save the Project</source>
        <translation>Projekt &amp;speichern</translation>
    </message>
    <message>
        <source>Save the Project &amp;As…</source>
        <translation>Projekt speichern &amp;unter…</translation>
    </message>
    <message>
        <source>Close the Pro&amp;ject</source>
        <translation>Pro&amp;jekt schließen</translation>
    </message>
    <message>
        <source>Other &amp;Models of the Project</source>
        <translation>Andere &amp;Modelle des Projekts</translation>
    </message>
    <message>
        <source>&amp;Load Recipe…</source>
        <translation>Rezept &amp;laden…</translation>
    </message>
    <message>
        <source>Sa&amp;ve Recipe…</source>
        <translation>&amp;Rezept speichern…</translation>
    </message>
    <message>
        <source>P&amp;ython Interpreter…</source>
        <translation>P&amp;ython-Interpreter…</translation>
    </message>
    <message>
        <source>&amp;Devices…</source>
        <translation>&amp;Geräte…</translation>
    </message>
    <message>
        <source>Se&amp;ttings…</source>
        <translation>Eins&amp;tellungen…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>&amp;Beenden</translation>
    </message>
    <message>
        <source>Nothing yet</source>
        <translation>Noch keine Einträge</translation>
    </message>
    <message>
        <source>Once there is a run, each model that you open joins it</source>
        <translation>Sobald es einen Lauf gibt, kommt jedes geöffnete Modell hinzu</translation>
    </message>
    <message>
        <source>&amp;Take Out, with Its Runs</source>
        <translation>&amp;Herausnehmen, samt seinen Läufen</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>&amp;Bearbeiten</translation>
    </message>
    <message>
        <source>&amp;Undo the Change to the Recipe</source>
        <translation>Rezeptänderung &amp;rückgängig machen</translation>
    </message>
    <message>
        <source>&amp;Redo</source>
        <translation>&amp;Wiederherstellen</translation>
    </message>
    <message>
        <source>&amp;Compress</source>
        <translation>&amp;Komprimieren</translation>
    </message>
    <message>
        <source>&amp;Data…</source>
        <translation>&amp;Daten…</translation>
    </message>
    <message>
        <source>&amp;Calibrate</source>
        <translation>&amp;Kalibrieren</translation>
    </message>
    <message>
        <source>D&amp;iagnose</source>
        <translation>D&amp;iagnose</translation>
    </message>
    <message>
        <source>&amp;Auto…</source>
        <translation>&amp;Auto…</translation>
    </message>
    <message>
        <source>&amp;Export…</source>
        <translation>&amp;Export…</translation>
    </message>
    <message>
        <source>Co&amp;mpare…</source>
        <translation>&amp;Vergleich…</translation>
    </message>
    <message>
        <source>Rank the layers by the error that each causes, and say why</source>
        <translation>Schichten nach dem verursachten Fehler ordnen und die Ursache nennen</translation>
    </message>
    <message>
        <source>Find the smallest or fastest model that keeps to a budget</source>
        <translation>Das kleinste oder schnellste Modell finden, das ein Budget einhält</translation>
    </message>
    <message>
        <source>Choose the calibration and evaluation samples</source>
        <translation>Kalibrier- und Evaluierungsbeispiele wählen</translation>
    </message>
    <message>
        <source>Find the activations&apos; ranges, and plot the accuracy meanwhile</source>
        <translation>Wertebereiche der Aktivierungen ermitteln und dabei die Genauigkeit darstellen</translation>
    </message>
    <message>
        <source>Write, verify and measure a bundle</source>
        <translation>Ein Bundle schreiben, verifizieren und messen</translation>
    </message>
    <message>
        <source>Measure the model, its runs and any other files side by side</source>
        <translation>Das Modell, seine Läufe und weitere Dateien im direkten Vergleich messen</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>&amp;Ansicht</translation>
    </message>
    <message>
        <source>&amp;Panels</source>
        <translation>&amp;Bereiche</translation>
    </message>
    <message>
        <source>&amp;Reset the Layout</source>
        <translation>Layout &amp;zurücksetzen</translation>
    </message>
    <message>
        <source>Go to %1</source>
        <translation>Gehe zu %1</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>Schritte</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>Öffnen</translation>
    </message>
    <message>
        <source>Save the project</source>
        <translation>Projekt speichern</translation>
    </message>
    <message>
        <source>Open a project</source>
        <translation>Projekt öffnen</translation>
    </message>
    <message>
        <source>Projects (*.bitpress)</source>
        <translation>Projekte (*.bitpress)</translation>
    </message>
    <message>
        <source>Open a model</source>
        <translation>Modell öffnen</translation>
    </message>
    <message>
        <source>Checkpoints (*.pt2 *.safetensors *.index.json *.pt *.pth *.pth.tar *.bin *.ckpt *.onnx);;All files (*)</source>
        <translation>Checkpoints (*.pt2 *.safetensors *.index.json *.pt *.pth *.pth.tar *.bin *.ckpt *.onnx);;Alle Dateien (*)</translation>
    </message>
    <message>
        <source>Open a model folder or a bundle</source>
        <translation>Modellordner oder Bundle öffnen</translation>
    </message>
    <message>
        <source>Open from the Hugging Face hub</source>
        <translation>Vom Hugging Face Hub öffnen</translation>
    </message>
    <message>
        <source>The model&apos;s name, such as timm/resnet18.a1_in1k</source>
        <translation>Name des Modells, etwa timm/resnet18.a1_in1k</translation>
    </message>
    <message>
        <source>Recipes (%1)</source>
        <translation>Rezepte (%1)</translation>
    </message>
    <message>
        <source>Save the recipe</source>
        <translation>Rezept speichern</translation>
    </message>
    <message>
        <source>Load a recipe</source>
        <translation>Rezept laden</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::MainWindow</name>
    <message>
        <source>Checkpoints</source>
        <translation>Checkpoints</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>Schicht</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>Ergebnisse</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>Läufe</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>Log</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>Close without saving the project?</source>
        <translation>Schließen, ohne das Projekt zu speichern?</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ModulePanel</name>
    <message>
        <source>No module matches the filter.</source>
        <translation>Kein Modul passt zum Filter.</translation>
    </message>
    <message>
        <source>Filter by path, type or scheme</source>
        <translation>Nach Pfad, Typ oder Schema filtern</translation>
    </message>
    <message>
        <source>To find layers in a large model (Ctrl+F)</source>
        <translation>Um Schichten in einem großen Modell zu finden (Strg+F)</translation>
    </message>
    <message>
        <source>Modules</source>
        <translation>Module</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ModuleTreeModel</name>
    <message>
        <source>↑ %1: %2</source>
        <translation>↑ %1: %2</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>float</source>
        <translation>Float</translation>
    </message>
    <message>
        <source>%1, mixed</source>
        <translation>%1, gemischt</translation>
    </message>
    <message>
        <source>%1 × %2</source>
        <translation>%1 × %2</translation>
    </message>
    <message>
        <source>%1, ↑ %2 raised</source>
        <translation>%1, ↑ %2 angehoben</translation>
    </message>
    <message>
        <source>%1, %2 skipped</source>
        <translation>%1, %2 übersprungen</translation>
    </message>
    <message>
        <source>(root)</source>
        <translation>(Wurzel)</translation>
    </message>
    <message>
        <source>%1%</source>
        <translation>%1%</translation>
    </message>
    <message>
        <source>Parameters: %L1</source>
        <translation>Parameter: %L1</translation>
    </message>
    <message>
        <source>How far the output is from the float model&apos;s, with what earlier layers added. A group shows its worst layer.</source>
        <translation>Wie weit die Ausgabe vom Float-Modell abweicht, samt dem Beitrag früherer Schichten. Eine Gruppe zeigt ihre schlechteste Schicht.</translation>
    </message>
    <message>
        <source>How far the model&apos;s outputs move if this alone is compressed.</source>
        <translation>Wie stark sich die Ausgaben des Modells ändern, wenn nur dieses Modul komprimiert wird.</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>Modul</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Typ</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Größe</translation>
    </message>
    <message>
        <source>Scheme</source>
        <translation>Schema</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>Sensitivity</source>
        <translation>Empfindlichkeit</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::MovedFilesDialog</name>
    <message>
        <source>Where did these go?</source>
        <translation>Wo sind diese Dateien?</translation>
    </message>
    <message>
        <source>Find the &amp;File…</source>
        <translation>&amp;Datei suchen…</translation>
    </message>
    <message>
        <source>Find the Fol&amp;der…</source>
        <translation>&amp;Ordner suchen…</translation>
    </message>
    <message>
        <source>Open &amp;Anyway</source>
        <translation>&amp;Trotzdem öffnen</translation>
    </message>
    <message>
        <source>The project names files that are no longer there. Find the selected one, and those that moved with it are found too.</source>
        <translation>Das Projekt verweist auf Dateien, die nicht mehr an ihrem Ort sind. Suchen Sie die ausgewählte; die mit ihr verschobenen werden dann ebenfalls gefunden.</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ParetoPlot</name>
    <message>
        <source>Candidates</source>
        <translation>Kandidaten</translation>
    </message>
    <message>
        <source>Each appears here as soon as it is measured.</source>
        <translation>Jeder erscheint hier, sobald er gemessen ist.</translation>
    </message>
    <message>
        <source>On %L1 samples. Click one to take its recipe.</source>
        <translation>An %L1 Beispielen. Ein Klick übernimmt das Rezept.</translation>
    </message>
    <message>
        <source>time, percent of the float model&apos;s</source>
        <translation>Zeit, Prozent des Float-Modells</translation>
    </message>
    <message>
        <source>size, MB</source>
        <translation>Größe, MB</translation>
    </message>
    <message>
        <source>budget</source>
        <translation>Budget</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::Plot</name>
    <message>
        <source>Plot</source>
        <translation>Diagramm</translation>
    </message>
    <message>
        <source>Zoom &amp;In</source>
        <translation>Ver&amp;größern</translation>
    </message>
    <message>
        <source>Zoom &amp;Out</source>
        <translation>Ver&amp;kleinern</translation>
    </message>
    <message>
        <source>Show &amp;All</source>
        <translation>&amp;Alles zeigen</translation>
    </message>
    <message>
        <source>Export as P&amp;NG…</source>
        <translation>Als P&amp;NG exportieren…</translation>
    </message>
    <message>
        <source>Export as P&amp;DF…</source>
        <translation>Als P&amp;DF exportieren…</translation>
    </message>
    <message>
        <source>Export the plot</source>
        <translation>Diagramm exportieren</translation>
    </message>
    <message>
        <source>%1 cannot be written, or is not a plot and so is never replaced. Choose another name.</source>
        <translation>%1 lässt sich nicht schreiben, oder es ist kein Diagramm und wird daher nie ersetzt. Wählen Sie einen anderen Namen.</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::PolicyBar</name>
    <message>
        <source>Build the policy</source>
        <translation>Policy erstellen</translation>
    </message>
    <message>
        <source>Checkpoint</source>
        <translation>Checkpoint</translation>
    </message>
    <message>
        <source>Which of the run&apos;s checkpoints to build</source>
        <translation>Aus welchem Checkpoint des Laufs die Policy erstellt wird</translation>
    </message>
    <message>
        <source>Observes</source>
        <translation>Beobachtet</translation>
    </message>
    <message>
        <source>Acts</source>
        <translation>Steuert</translation>
    </message>
    <message>
        <source>Needs a Python that has %1: File &gt; Python Interpreter</source>
        <translation>Braucht ein Python mit %1: Datei &gt; Python-Interpreter</translation>
    </message>
    <message>
        <source>%1, by %2</source>
        <translation>%1, per %2</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::PreprocessingEditor</name>
    <message>
        <source>Height, or the shorter side</source>
        <translation>Höhe oder kürzere Seite</translation>
    </message>
    <message>
        <source>Width</source>
        <translation>Breite</translation>
    </message>
    <message>
        <source>Centre</source>
        <translation>Mittig</translation>
    </message>
    <message>
        <source>Height</source>
        <translation>Höhe</translation>
    </message>
    <message>
        <source>Blue first (BGR)</source>
        <translation>Blau zuerst (BGR)</translation>
    </message>
    <message>
        <source>Shorter side</source>
        <translation>Kürzere Seite</translation>
    </message>
    <message>
        <source>Height, width</source>
        <translation>Höhe, Breite</translation>
    </message>
    <message>
        <source>Not at all</source>
        <translation>Gar nicht</translation>
    </message>
    <message>
        <source>Letterbox</source>
        <translation>Letterbox</translation>
    </message>
    <message>
        <source>Nearest</source>
        <translation>Nächster Nachbar</translation>
    </message>
    <message>
        <source>Bilinear</source>
        <translation>Bilinear</translation>
    </message>
    <message>
        <source>Bicubic</source>
        <translation>Bikubisch</translation>
    </message>
    <message>
        <source>Lanczos</source>
        <translation>Lanczos</translation>
    </message>
    <message>
        <source>0 to 1</source>
        <translation>0 bis 1</translation>
    </message>
    <message>
        <source>0 to 255</source>
        <translation>0 bis 255</translation>
    </message>
    <message>
        <source>One number, or one for each channel</source>
        <translation>Eine einzige Zahl oder eine pro Kanal</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>Zurücksetzen</translation>
    </message>
    <message>
        <source>Resize</source>
        <translation>Skalieren</translation>
    </message>
    <message>
        <source>Set it as in training</source>
        <translation>Wie im Training einstellen</translation>
    </message>
    <message>
        <source>For a model that was trained on images read with OpenCV</source>
        <translation>Für ein Modell, dessen Trainingsbilder mit OpenCV gelesen wurden</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>Filter</translation>
    </message>
    <message>
        <source>Crop</source>
        <translation>Zuschnitt</translation>
    </message>
    <message>
        <source>Pixels</source>
        <translation>Pixel</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>Mittelwert</translation>
    </message>
    <message>
        <source>Deviation</source>
        <translation>Std.-Abw.</translation>
    </message>
    <message>
        <source>0 to %L1</source>
        <translation>0 bis %L1</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ProgressLine</name>
    <message>
        <source>Stop</source>
        <translation>Stopp</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>Fortschritt</translation>
    </message>
    <message>
        <source>Stop Learning</source>
        <translation>Lernen beenden</translation>
    </message>
    <message>
        <source>Goes on with the best so far. Press again to stop the whole job.</source>
        <translation>Macht mit dem bisher besten Stand weiter. Ein zweiter Druck stoppt die ganze Arbeit.</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ProgressStrip</name>
    <message>
        <source>Stopped.</source>
        <translation>Gestoppt.</translation>
    </message>
    <message>
        <source>Open a model to begin.</source>
        <translation>Öffnen Sie zunächst ein Modell.</translation>
    </message>
    <message>
        <source>Select a tensor to see its values.</source>
        <translation>Wählen Sie einen Tensor, um seine Werte zu sehen.</translation>
    </message>
    <message>
        <source>This is a finished bundle. To change it, open the model that it was made from.</source>
        <translation>Dies ist ein fertiges Bundle. Um es zu ändern, öffnen Sie das Modell, aus dem es erstellt wurde.</translation>
    </message>
    <message>
        <source>The bundle is in %1</source>
        <translation>Das Bundle liegt in %1</translation>
    </message>
    <message>
        <source>This recipe comes from the search. Export writes it.</source>
        <translation>Dieses Rezept stammt aus der Suche. „Exportieren“ schreibt es.</translation>
    </message>
    <message>
        <source>Calibrated. Change the ticks to see their effect, or export.</source>
        <translation>Kalibriert. Ändern Sie die Häkchen, um ihre Wirkung zu sehen, oder exportieren Sie.</translation>
    </message>
    <message>
        <source>This needs no calibration. Export, or calibrate to see the accuracy first.</source>
        <translation>Keine Kalibrierung nötig. Exportieren Sie, oder kalibrieren Sie, um erst die Genauigkeit zu sehen.</translation>
    </message>
    <message>
        <source>Tick the modules to quantize, then calibrate.</source>
        <translation>Markieren Sie die zu quantisierenden Module und kalibrieren Sie dann.</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::PythonDialog</name>
    <message>
        <source>To install the rest:</source>
        <translation>So installieren Sie den Rest:</translation>
    </message>
    <message>
        <source>Python interpreter</source>
        <translation>Python-Interpreter</translation>
    </message>
    <message>
        <source>Python builds a model from its code once, and tokenizes text. Choose the interpreter, or the environment&apos;s folder, that has your code&apos;s packages.</source>
        <translation>Python erstellt ein Modell einmalig aus seinem Code und tokenisiert Text. Wählen Sie den Interpreter oder den Ordner der Umgebung mit den Paketen für Ihren Code.</translation>
    </message>
    <message>
        <source>The one that came with Bitpress</source>
        <translation>Der mit Bitpress gelieferte</translation>
    </message>
    <message>
        <source>Ability</source>
        <translation>Funktion</translation>
    </message>
    <message>
        <source>Available</source>
        <translation>Verfügbar</translation>
    </message>
    <message>
        <source>Copy it into a terminal</source>
        <translation>In ein Terminal kopieren</translation>
    </message>
    <message>
        <source>Change it if a model needs packages of your own</source>
        <translation>Ändern Sie ihn, wenn ein Modell Ihre eigenen Pakete braucht</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>Wählen…</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>Prüfen</translation>
    </message>
    <message>
        <source>It gets an environment of its own; closing this dialog stops that.</source>
        <translation>Es bekommt eine eigene Umgebung; das Schließen dieses Dialogs bricht das ab.</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>Wird geprüft…</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>ja</translation>
    </message>
    <message>
        <source>no: %1</source>
        <translation>nein: %1</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::RankingPlot</name>
    <message>
        <source>error, percent</source>
        <translation>Fehler, Prozent</translation>
    </message>
    <message>
        <source>Which layer hurts</source>
        <translation>Welche Schicht schadet</translation>
    </message>
    <message>
        <source>Diagnose a model to rank its layers.</source>
        <translation>Starten Sie die Diagnose, um eine Rangliste der Schichten zu erhalten.</translation>
    </message>
    <message>
        <source>weights</source>
        <translation>Gewichte</translation>
    </message>
    <message>
        <source>activations</source>
        <translation>Aktivierungen</translation>
    </message>
    <message>
        <source>worst: %1</source>
        <translation>schlechteste: %1</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ReadingChoices</name>
    <message>
        <source>What the outputs mean, which decides how the model is scored</source>
        <translation>Was die Ausgaben bedeuten; danach wird das Modell bewertet</translation>
    </message>
    <message>
        <source>The model&apos;s own</source>
        <translation>Die des Modells</translation>
    </message>
    <message>
        <source>Task</source>
        <translation>Aufgabe</translation>
    </message>
    <message>
        <source>Browse</source>
        <translation>Durchsuchen</translation>
    </message>
    <message>
        <source>None, or file.py:function</source>
        <translation>Keine oder datei.py:funktion</translation>
    </message>
    <message>
        <source>Your metric</source>
        <translation>Ihre Metrik</translation>
    </message>
    <message>
        <source>A Python function that scores the outputs. It is run with your rights.</source>
        <translation>Eine Python-Funktion, die die Ausgaben bewertet. Sie wird mit Ihren Rechten ausgeführt.</translation>
    </message>
    <message>
        <source>Beside the COCO file</source>
        <translation>Neben der COCO-Datei</translation>
    </message>
    <message>
        <source>Photos</source>
        <translation>Fotos</translation>
    </message>
    <message>
        <source>The folder that holds the photos of the COCO file</source>
        <translation>Der Ordner mit den Fotos der COCO-Datei</translation>
    </message>
    <message>
        <source>Change it if the file was not saved as UTF-8</source>
        <translation>Ändern Sie dies, wenn die Datei nicht als UTF-8 gespeichert wurde</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>Kodierung</translation>
    </message>
    <message>
        <source>Count from 0</source>
        <translation>Zählen ab 0</translation>
    </message>
    <message>
        <source>Count from 1</source>
        <translation>Zählen ab 1</translation>
    </message>
    <message>
        <source>Sorted as text (ImageFolder)</source>
        <translation>Als Text sortiert (ImageFolder)</translation>
    </message>
    <message>
        <source>Are the classes&apos; names</source>
        <translation>Sind die Namen der Klassen</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>Auswählen…</translation>
    </message>
    <message>
        <source>Set it as in training</source>
        <translation>Wie im Training einstellen</translation>
    </message>
    <message>
        <source>The labels</source>
        <translation>Die Labels</translation>
    </message>
    <message>
        <source>All, in the table&apos;s order</source>
        <translation>Alle, in der Reihenfolge der Tabelle</translation>
    </message>
    <message>
        <source>The titles of the model&apos;s inputs in its order, with commas between</source>
        <translation>Die Titel der Eingaben des Modells in seiner Reihenfolge, durch Kommas getrennt</translation>
    </message>
    <message>
        <source>Value columns</source>
        <translation>Wertespalten</translation>
    </message>
    <message>
        <source>Ask if they are dark</source>
        <translation>Nachfragen, wenn sie dunkel sind</translation>
    </message>
    <message>
        <source>White takes %1 bits</source>
        <translation>Weiß hat %1 Bit</translation>
    </message>
    <message>
        <source>Set it as the camera has it</source>
        <translation>Wie bei der Kamera einstellen</translation>
    </message>
    <message>
        <source>16-bit images</source>
        <translation>16-Bit-Bilder</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::RecipeBar</name>
    <message>
        <source>no limit</source>
        <translation>unbegrenzt</translation>
    </message>
    <message>
        <source> points</source>
        <translation> Punkte</translation>
    </message>
    <message>
        <source>The most accuracy that the export may lose: points of the task&apos;s metric, or percent of perplexity or action error. Step below zero for no limit.</source>
        <translation>So viel Genauigkeit darf der Export höchstens verlieren: Punkte der Metrik oder Prozent der Perplexität oder des Aktionsfehlers. Unter null gilt keine Grenze.</translation>
    </message>
    <message>
        <source>Where the exported model will run</source>
        <translation>Wo das exportierte Modell laufen wird</translation>
    </message>
    <message>
        <source>Runs on</source>
        <translation>Läuft auf</translation>
    </message>
    <message>
        <source>Goal</source>
        <translation>Ziel</translation>
    </message>
    <message>
        <source>May lose</source>
        <translation>Verlust bis</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::RepairMenu</name>
    <message>
        <source>&amp;Repairs</source>
        <translation>K&amp;orrekturen</translation>
    </message>
    <message>
        <source>%1 (slow)</source>
        <translation>%1 (langsam)</translation>
    </message>
    <message>
        <source>Tune to the budget</source>
        <translation>Auf das Budget abstimmen</translation>
    </message>
    <message>
        <source>Lets the export add repairs, and raise the layers that hurt</source>
        <translation>Erlaubt dem Export, Reparaturen zu ergänzen und schädliche Schichten anzuheben</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::ResultsPanel</name>
    <message>
        <source>Plots</source>
        <translation>Diagramme</translation>
    </message>
    <message>
        <source>Accuracy</source>
        <translation>Genauigkeit</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>Suche</translation>
    </message>
    <message>
        <source>Learning</source>
        <translation>Lernen</translation>
    </message>
    <message>
        <source>Actions</source>
        <translation>Aktionen</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>Schichten</translation>
    </message>
    <message>
        <source>Sensitivity</source>
        <translation>Empfindlichkeit</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::RowCopying</name>
    <message>
        <source>&amp;Copy</source>
        <translation>&amp;Kopieren</translation>
    </message>
    <message>
        <source>Copy &amp;All</source>
        <translation>&amp;Alles kopieren</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::RunsPanel</name>
    <message>
        <source>Runs</source>
        <translation>Läufe</translation>
    </message>
    <message>
        <source>Start the Queue</source>
        <translation>Warteschlange starten</translation>
    </message>
    <message>
        <source>Every export appears here with its results. Export several recipes, then press Compare.</source>
        <translation>Hier erscheint jeder Export mit seinen Ergebnissen. Exportieren Sie mehrere Rezepte und klicken Sie dann auf „Vergleich“.</translation>
    </message>
    <message>
        <source>Export the waiting runs, one after another</source>
        <translation>Die wartenden Läufe nacheinander exportieren</translation>
    </message>
    <message>
        <source>Take Its Settings</source>
        <translation>Einstellungen laden</translation>
    </message>
    <message>
        <source>Put its recipe and samples back, and show its results</source>
        <translation>Rezept und Beispiele des Laufs wiederherstellen und seine Ergebnisse zeigen</translation>
    </message>
    <message>
        <source>Show in Folder</source>
        <translation>Im Ordner zeigen</translation>
    </message>
    <message>
        <source>Open its bundle in the file manager</source>
        <translation>Sein Bundle im Dateimanager öffnen</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>Umbenennen…</translation>
    </message>
    <message>
        <source>Only the run; its folder keeps its name</source>
        <translation>Nur den Lauf; sein Ordner behält den Namen</translation>
    </message>
    <message>
        <source>Repeat</source>
        <translation>Wiederholen</translation>
    </message>
    <message>
        <source>Export it again, into a new folder</source>
        <translation>Erneut exportieren, in einen neuen Ordner</translation>
    </message>
    <message>
        <source>Copy as Command Line</source>
        <translation>Als Befehl kopieren</translation>
    </message>
    <message>
        <source>A command that writes the same model file, byte for byte</source>
        <translation>Ein Befehl, der Byte für Byte dieselbe Modelldatei schreibt</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Löschen</translation>
    </message>
    <message>
        <source>Take it out of the project; its bundle stays on the disk</source>
        <translation>Aus dem Projekt entfernen; das Bundle bleibt auf dem Datenträger</translation>
    </message>
    <message>
        <source>Rename the run</source>
        <translation>Lauf umbenennen</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::SampleBrowser</name>
    <message>
        <source>Try a &amp;photo, or drop one here…</source>
        <translation>&amp;Foto testen oder hierher ziehen…</translation>
    </message>
    <message>
        <source>Answers</source>
        <translation>Antworten</translation>
    </message>
    <message>
        <source>The worst disagreement comes first.</source>
        <translation>Die größte Abweichung steht oben.</translation>
    </message>
    <message>
        <source>Type a sentence and press Enter</source>
        <translation>Satz eingeben und Enter drücken</translation>
    </message>
    <message>
        <source>Every model answers it</source>
        <translation>Jedes Modell antwortet darauf</translation>
    </message>
    <message>
        <source>Try a sample</source>
        <translation>Ein Beispiel ausprobieren</translation>
    </message>
    <message>
        <source>Try a cli&amp;p, or drop one here…</source>
        <translation>&amp;Aufnahme ausprobieren oder hier ablegen…</translation>
    </message>
    <message>
        <source>Dimension</source>
        <translation>Dimension</translation>
    </message>
    <message>
        <source>Which part of the action to plot</source>
        <translation>Welcher Teil der Aktion dargestellt wird</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::SampleGallery</name>
    <message>
        <source>Samples</source>
        <translation>Beispiele</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>Hinweise</translation>
    </message>
    <message>
        <source>These samples cannot be used yet</source>
        <translation>Diese Beispiele sind noch nicht verwendbar</translation>
    </message>
    <message>
        <source>%L1 to calibrate on, %L2 to evaluate on. The model sees:</source>
        <translation>%L1 zum Kalibrieren, %L2 zum Evaluieren. Das Modell sieht:</translation>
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
        <translation>Auch das Entfernen von Kanälen versuchen</translation>
    </message>
    <message>
        <source>Find the best model for a budget</source>
        <translation>Bestes Modell für ein Budget finden</translation>
    </message>
    <message>
        <source>the smallest model</source>
        <translation>das kleinste Modell</translation>
    </message>
    <message>
        <source>the fastest model</source>
        <translation>das schnellste Modell</translation>
    </message>
    <message>
        <source>the most accurate model</source>
        <translation>das genaueste Modell</translation>
    </message>
    <message>
        <source> points</source>
        <translation> Punkte</translation>
    </message>
    <message>
        <source> MB</source>
        <translation> MB</translation>
    </message>
    <message>
        <source>Prunes by importance, which takes the time budget once more</source>
        <translation>Beschneidet nach Wichtigkeit, was das Zeitbudget ein weiteres Mal braucht</translation>
    </message>
    <message>
        <source>Smallest for downloads and memory, fastest for latency, most accurate for a fixed room</source>
        <translation>Das kleinste für Downloads und Speicher, das schnellste für die Latenz, das genaueste bei festem Platz</translation>
    </message>
    <message>
        <source>Below one point, it takes thousands of samples to tell</source>
        <translation>Unter einem Punkt sind für eine Aussage Tausende Beispiele nötig</translation>
    </message>
    <message>
        <source>Of the model&apos;s file</source>
        <translation>Größe der Modelldatei</translation>
    </message>
    <message>
        <source>Each ticked layer gets float, int8 or int4. Points are of the task&apos;s main metric, or percent for perplexity and action error; without labels they are estimated. Half of the evaluation samples are kept back to confirm the winner. Stop keeps the best so far.</source>
        <translation>Jede angehakte Schicht erhält Float, int8 oder int4. Punkte gelten für die Hauptmetrik der Aufgabe, bei Perplexität und Aktionsfehler sind es Prozent; ohne Labels werden sie geschätzt. Die Hälfte der Auswertungsbeispiele bleibt zur Bestätigung des Siegers zurück. Stopp behält das bisher Beste.</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>Suche</translation>
    </message>
    <message>
        <source>Find</source>
        <translation>Gesucht</translation>
    </message>
    <message>
        <source>on</source>
        <translation>auf</translation>
    </message>
    <message>
        <source>that loses at most</source>
        <translation>Verlust höchstens</translation>
    </message>
    <message>
        <source>that takes at most</source>
        <translation>Größe höchstens</translation>
    </message>
    <message>
        <source>Learn for up to</source>
        <translation>Lernen für höchstens</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::SettingsDialog</name>
    <message>
        <source>Settings</source>
        <translation>Einstellungen</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>Wie das System</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>Hell</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>Dunkel</translation>
    </message>
    <message>
        <source>Choose one if your desktop does not tell programs which it uses</source>
        <translation>Wählen Sie eines, falls Ihr Desktop Programmen sein Design nicht mitteilt</translation>
    </message>
    <message>
        <source>Also sets how numbers are shown. Bundles, projects, CSV and JSON never change with it.</source>
        <translation>Bestimmt auch die Darstellung von Zahlen. Bundles, Projekte, CSV und JSON ändern sich dadurch nie.</translation>
    </message>
    <message>
        <source>One for each core</source>
        <translation>Einer pro Kern</translation>
    </message>
    <message>
        <source>Lower it to leave cores for other work</source>
        <translation>Verringern Sie den Wert, um Kerne für andere Aufgaben frei zu lassen</translation>
    </message>
    <message>
        <source>The language and the threads change when Bitpress next starts. German and Chinese are model-translated.</source>
        <translation>Sprache und Threads ändern sich beim nächsten Start von Bitpress. Deutsch und Chinesisch wurden von einem Sprachmodell übersetzt.</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>&amp;Design</translation>
    </message>
    <message>
        <source>&amp;Language</source>
        <translation>&amp;Sprache</translation>
    </message>
    <message>
        <source>Th&amp;reads</source>
        <translation>&amp;Threads</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::StartPage</name>
    <message>
        <source>Recent</source>
        <translation>Zuletzt geöffnet</translation>
    </message>
    <message>
        <source>Make a trained model smaller and faster</source>
        <translation>Trainierte Modelle kleiner und schneller machen</translation>
    </message>
    <message>
        <source>Open a model, calibrate it on your samples while its accuracy is plotted, and export a verified bundle.</source>
        <translation>Öffnen Sie ein Modell, kalibrieren Sie es mit Ihren Beispielen, verfolgen Sie dabei die Genauigkeit und exportieren Sie ein verifiziertes Bundle.</translation>
    </message>
    <message>
        <source>Open a checkpoint…</source>
        <translation>Checkpoint öffnen…</translation>
    </message>
    <message>
        <source>Open a model folder…</source>
        <translation>Modellordner öffnen…</translation>
    </message>
    <message>
        <source>A timm or Hugging Face model, a training run, or a bundle</source>
        <translation>Ein timm- oder Hugging-Face-Modell, ein Trainingslauf oder ein Bundle</translation>
    </message>
    <message>
        <source>Try the example</source>
        <translation>Beispielmodell testen</translation>
    </message>
    <message>
        <source>A small clothing classifier with its samples; needs no network</source>
        <translation>Ein kleiner Klassifikator für Kleidung samt Beispielen; braucht kein Netzwerk</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>Öffnen</translation>
    </message>
    <message>
        <source>A Hugging Face name: timm/resnet18.a1_in1k</source>
        <translation>Hugging-Face-Name: timm/resnet18.a1_in1k</translation>
    </message>
    <message>
        <source>Hugging Face name</source>
        <translation>Hugging-Face-Name</translation>
    </message>
    <message>
        <source>For a model that is not on this computer yet</source>
        <translation>Für ein Modell, das noch nicht auf diesem Rechner liegt</translation>
    </message>
    <message>
        <source>Fetch</source>
        <translation>Abrufen</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::SummaryPanel</name>
    <message>
        <source>Summary</source>
        <translation>Überblick</translation>
    </message>
    <message>
        <source>Simulated: %1</source>
        <translation>Simuliert: %1</translation>
    </message>
    <message>
        <source>Within the budget so far</source>
        <translation>Bisher im Budget</translation>
    </message>
    <message>
        <source>Over the budget so far: Export will tune it</source>
        <translation>Bisher über dem Budget: Der Export stimmt es ab</translation>
    </message>
    <message>
        <source>Over the budget: Export would refuse it</source>
        <translation>Über dem Budget: Der Export würde es ablehnen</translation>
    </message>
    <message>
        <source>%1 → %2</source>
        <translation>%1 → %2</translation>
    </message>
    <message>
        <source>%1, %2× faster</source>
        <translation>%1, %2× schneller</translation>
    </message>
    <message>
        <source>%1, %2× slower</source>
        <translation>%1, %2× langsamer</translation>
    </message>
    <message>
        <source>Measured on the exported file</source>
        <translation>An der exportierten Datei gemessen</translation>
    </message>
    <message>
        <source>Show in Folder</source>
        <translation>Im Ordner zeigen</translation>
    </message>
    <message>
        <source>Within the budget.</source>
        <translation>Im Budget.</translation>
    </message>
    <message>
        <source>Not within the budget.</source>
        <translation>Nicht im Budget.</translation>
    </message>
    <message>
        <source>The best that the search has found.</source>
        <translation>Das beste Ergebnis der Suche.</translation>
    </message>
    <message>
        <source>Weights only. Nothing in the file has been run.</source>
        <translation>Nur Gewichte. Nichts aus der Datei wurde ausgeführt.</translation>
    </message>
    <message>
        <source>%1 → about %2</source>
        <translation>%1 → ca. %2</translation>
    </message>
    <message>
        <source>Estimated. Export to measure size, speed and accuracy on the real file.</source>
        <translation>Geschätzt. Exportieren Sie, um Größe, Tempo und Genauigkeit an der echten Datei zu messen.</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::TargetEditor</name>
    <message>
        <source>Several schemes</source>
        <translation>Mehrere Schemata</translation>
    </message>
    <message>
        <source>The scheme of the selected module and everything below it</source>
        <translation>Das Schema des ausgewählten Moduls und aller Module darunter</translation>
    </message>
    <message>
        <source>Several prunings</source>
        <translation>Mehrere Pruning-Arten</translation>
    </message>
    <message>
        <source>Pruning by importance removes a share of the multiplications, and learns from the samples to make up for it. The other methods cost much accuracy.</source>
        <translation>Pruning nach Wichtigkeit entfernt einen Anteil der Multiplikationen und lernt aus den Beispielen, das auszugleichen. Die anderen Methoden kosten viel Genauigkeit.</translation>
    </message>
    <message>
        <source>No pruning</source>
        <translation>Kein Pruning</translation>
    </message>
    <message>
        <source>Prune inner channels</source>
        <translation>Pruning innerer Kanäle</translation>
    </message>
    <message>
        <source>Prune by importance</source>
        <translation>Pruning nach Wichtigkeit</translation>
    </message>
    <message>
        <source>Prune all channels</source>
        <translation>Pruning aller Kanäle</translation>
    </message>
    <message>
        <source>Zero small weights</source>
        <translation>Kleine Gewichte nullen</translation>
    </message>
    <message>
        <source>2:4 sparsity</source>
        <translation>2:4-Sparsity</translation>
    </message>
    <message>
        <source>%</source>
        <translation>%</translation>
    </message>
    <message>
        <source>Scheme</source>
        <translation>Schema</translation>
    </message>
    <message>
        <source>Pruning</source>
        <translation>Pruning</translation>
    </message>
    <message>
        <source>Share to prune</source>
        <translation>Pruning-Anteil</translation>
    </message>
    <message>
        <source>Begin with little, and watch the accuracy</source>
        <translation>Beginnen Sie mit wenig und achten Sie auf die Genauigkeit</translation>
    </message>
    <message>
        <source>Schemes</source>
        <translation>Schemata</translation>
    </message>
    <message>
        <source>Choose the scheme and the pruning of the selected module yourself</source>
        <translation>Schema und Pruning des gewählten Moduls selbst festlegen</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::TimeBudgetBox</name>
    <message>
        <source> min</source>
        <translation> Min.</translation>
    </message>
    <message>
        <source>Time budget</source>
        <translation>Zeitbudget</translation>
    </message>
    <message>
        <source>The most time that learning from the float model may take. Calibration and verification come on top. 0 switches learning off.</source>
        <translation>So lange darf das Lernen vom Float-Modell höchstens dauern. Kalibrierung und Prüfung kommen hinzu. 0 schaltet das Lernen ab.</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::TryTab</name>
    <message>
        <source>Every model in the list answers, and the answers appear side by side.</source>
        <translation>Jedes Modell der Liste antwortet, und die Antworten erscheinen nebeneinander.</translation>
    </message>
    <message>
        <source>A tinted token is not the one that the reference would write there. The stronger the tint, the less likely the reference finds it.</source>
        <translation>Ein eingefärbtes Token ist nicht das, das die Referenz dort schreiben würde. Je kräftiger die Farbe, desto unwahrscheinlicher findet es die Referenz.</translation>
    </message>
    <message>
        <source>Se&amp;nd</source>
        <translation>Se&amp;nden</translation>
    </message>
    <message>
        <source>Try a cli&amp;p, or drop one here…</source>
        <translation>A&amp;ufnahme wählen oder hier ablegen…</translation>
    </message>
    <message>
        <source>Ne&amp;w Chat</source>
        <translation>Neuer Cha&amp;t</translation>
    </message>
    <message>
        <source>Type a prompt and press Enter</source>
        <translation>Prompt eingeben und die Eingabetaste drücken</translation>
    </message>
    <message>
        <source>Every model answers it</source>
        <translation>Jedes Modell beantwortet ihn</translation>
    </message>
    <message>
        <source>Let the models forget what has been said</source>
        <translation>Die Modelle das Gesagte vergessen lassen</translation>
    </message>
    <message>
        <source>Try a sample</source>
        <translation>Ein Beispiel ausprobieren</translation>
    </message>
</context>
<context>
    <name>bitpress::ui::TwinTrees</name>
    <message>
        <source>Only the &amp;differences</source>
        <translation>Nur &amp;Unterschiede</translation>
    </message>
    <message>
        <source>For two recipes that differ in a few layers</source>
        <translation>Für zwei Rezepte, die sich in wenigen Schichten unterscheiden</translation>
    </message>
    <message>
        <source>Left model</source>
        <translation>Linkes Modell</translation>
    </message>
    <message>
        <source>Right model</source>
        <translation>Rechtes Modell</translation>
    </message>
    <message>
        <source>Choose two bundles to see what their recipes change</source>
        <translation>Wählen Sie zwei Bundles, um zu sehen, was ihre Rezepte ändern</translation>
    </message>
    <message>
        <source>Green is less than on the left, and red is more.</source>
        <translation>Grün ist weniger als links, Rot ist mehr.</translation>
    </message>
    <message>
        <source>No module differs.</source>
        <translation>Kein Modul weicht ab.</translation>
    </message>
</context>
<context>
    <name>main</name>
    <message>
        <source>A model, a bundle or a project to open</source>
        <translation>Ein Modell, Bundle oder Projekt zum Öffnen</translation>
    </message>
</context>
</TS>
