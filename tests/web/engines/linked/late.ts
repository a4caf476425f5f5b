export default [1, 2].map((it) => it * 2);
