// What stage.js gives to functions that tests evaluate in the page.
declare function makeStage(): any;
