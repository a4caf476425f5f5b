exports.twice = (it) => it * require("./data.json").size;
