// Stands in for yazl's buffer-crc32, which is plain JavaScript and would take half the time of packing a large cast.
exports.unsigned = require("node:zlib").crc32;
