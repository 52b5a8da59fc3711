pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
    function balanceOf(address who) external view returns (uint256);
}
interface IWrapped is IERC20 { function withdraw(uint256 amount) external; }
interface IExchange {
    function swapExactTokensForTokens(uint256 amount, uint256 least, address[] calldata path, address to, uint256 deadline) external;
}
interface IPositions { function collect(uint256 id, address to) external; }

// It keeps the stake token, and has wrapped ether only within one batch of calls.
contract Orchard {
    address owner = msg.sender;
    IERC20 stake;
    IWrapped wrapped;
    IExchange exchange;
    IPositions positions;
    address treasury;
    uint256 reserve;
    mapping(address => uint256) planted;
    mapping(uint256 => address) growers;

    function setTreasury(address next) external { require(msg.sender == owner); treasury = next; }
    function plant(uint256 amount) external {
        stake.transferFrom(msg.sender, address(this), amount);
        planted[msg.sender] += amount;
        reserve += amount;
    }
    function uproot(uint256 amount) external { planted[msg.sender] -= amount; reserve -= amount; stake.transfer(msg.sender, amount); }
    function collect(uint256 id) external { require(growers[id] == msg.sender); positions.collect(id, address(this)); }

    function unwrap(uint256 least, address payable to) external {
        uint256 held = wrapped.balanceOf(address(this));
        require(held >= least);
        wrapped.withdraw(held);
        to.transfer(held);
    }
    function refund() external payable { payable(msg.sender).transfer(address(this).balance); }
    function skim(address to) external { stake.transfer(to, uint128(stake.balanceOf(address(this)) - reserve)); }

    function fell(address to) external { stake.transfer(to, stake.balanceOf(address(this))); } // want access-control
    function prune(address to, uint256 amount) external { // want access-control
        require(amount <= stake.balanceOf(address(this)));
        stake.transfer(to, amount);
    }
    function sell(uint256 amount, address[] calldata path, address to) external { // want access-control
        stake.approve(address(exchange), amount);
        exchange.swapExactTokensForTokens(amount, 0, path, to, block.timestamp);
    }
    function grant(address to, uint256 amount) external { stake.transferFrom(treasury, to, amount); } // want access-control
    function sellOwn(uint256 amount, address[] calldata path, address to) external {
        planted[msg.sender] -= amount;
        exchange.swapExactTokensForTokens(amount, 0, path, to, block.timestamp);
    }
}

contract Raffle {
    address owner = msg.sender;
    mapping(address => uint256) tickets;

    function strike(address who) external { require(msg.sender == owner); tickets[who] = 0; }
    function buy() external payable { tickets[msg.sender] += msg.value; }
    function refund() external { payable(msg.sender).transfer(address(this).balance); } // want access-control
}

// Its callers send the tokens ahead, in the same transaction.
contract ExchangeAdapter {
    IExchange immutable exchange;

    constructor(IExchange e) { exchange = e; }

    function sell(IERC20 token, uint256 amount, address[] calldata path) external {
        token.approve(address(exchange), amount);
        exchange.swapExactTokensForTokens(amount, 1, path, msg.sender, block.timestamp);
    }
    function passOn(IERC20 token, address to, uint256 amount) external { token.transfer(to, amount); }
}

// It passes its callers' tokens straight on, so its callback has nothing to give away.
contract ListedRouter {
    address owner = msg.sender;
    mapping(address => bool) listed;

    function list(address pool) external { require(msg.sender == owner); listed[pool] = true; }
    function swap(address pool, IERC20 token, uint256 amount) external {
        require(listed[pool]);
        token.transferFrom(msg.sender, address(this), amount);
        ISwapPool(pool).swap(msg.sender, int256(amount), abi.encode(token));
    }
    function uniswapV3SwapCallback(int256 owed, int256, bytes calldata data) external { // want access-control note
        abi.decode(data, (IERC20)).transfer(msg.sender, uint256(owed));
    }
    function onFlashLoan(address, IERC20 token, uint256 amount, uint256 fee, bytes calldata) external { // want access-control note
        token.approve(msg.sender, amount + fee);
    }
    function executeOperation(IERC20 token, uint256 amount, uint256 fee, address, bytes calldata) external {
        require(listed[msg.sender]);
        token.approve(msg.sender, amount + fee);
    }
}

interface ISwapPool { function swap(address to, int256 amount, bytes calldata data) external; }

// Users approve it, and the pool that it expects is whichever one the caller named.
contract RouteFollower {
    address expected;

    function swap(address pool, IERC20 token, int256 amount) external {
        expected = pool;
        ISwapPool(pool).swap(msg.sender, amount, abi.encode(token, msg.sender));
        expected = address(1);
    }
    function uniswapV3SwapCallback(int256 owed, int256, bytes calldata data) external { // want access-control
        require(msg.sender == expected);
        (IERC20 token, address payer) = abi.decode(data, (IERC20, address));
        if (payer == address(this)) token.transfer(msg.sender, uint256(owed));
        else token.transferFrom(payer, msg.sender, uint256(owed));
    }
}
