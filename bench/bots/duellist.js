const move = () => console.log(['shoot', 'dodge', 'reload'][Math.floor(Math.random() * 3)]);
console.log('Node');
move();
process.stdin.on('data', move);
