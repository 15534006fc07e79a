// MathJax with the packages that JupyterLab loads. Reads a JSON list of formulas, and writes the MathML of each
// (null where MathJax refuses it) and the names of each package's commands.
import { readdirSync, readFileSync } from "node:fs";
import { MmlFactory } from "@mathjax/src/js/core/MmlTree/MmlFactory.js";
import { SerializedMmlVisitor } from "@mathjax/src/js/core/MmlTree/SerializedMmlVisitor.js";
import { TeX } from "@mathjax/src/js/input/tex.js";
import { ConfigurationHandler } from "@mathjax/src/js/input/tex/Configuration.js";
import { MapHandler } from "@mathjax/src/js/input/tex/MapHandler.js";

const packages = `base action ams amscd bbox boldsymbol braket cancel cases centernot color colortbl empheq
  enclose extpfeil gensymb html mathtools mhchem newcommand upgreek unicode verb textcomp textmacros`.split(/\s+/);

const commands = {};
for (const name of packages) {
  const folder = `@mathjax/src/mjs/input/tex/${name}`;
  const file = readdirSync(`node_modules/${folder}`).find((file) => file.endsWith("Configuration.js"));
  await import(`./node_modules/${folder}/${file}`);
  const { macro = [], delimiter = [] } = ConfigurationHandler.get(name).handler;
  const names = [...macro, ...delimiter].flatMap((map) => [...(MapHandler.getMap(map)?.map?.keys() ?? [])]);
  commands[name] = [...new Set(names.map((name) => name.replace(/^\\(?=.)/, "")))].filter((name) => /^[a-z]+$/i.test(name));
}

function mathml(math) {
  const tex = new TeX({ packages, formatError: (_, error) => { throw error; } });
  tex.setMmlFactory(new MmlFactory());
  try {
    return new SerializedMmlVisitor().visitTree(tex.compile({ math, display: true, inputData: {} }, { options: {} }));
  } catch {
    return null;
  }
}

console.log(JSON.stringify({ commands, mathml: JSON.parse(readFileSync(0, "utf8")).map(mathml) }));
