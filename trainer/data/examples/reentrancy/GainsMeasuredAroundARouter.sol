// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IToken {
    function balanceOf(address who) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IExchange {
    struct Route {
        bytes path;
        address recipient;
        uint256 amountIn;
        uint256 amountOutMinimum;
    }

    function exactInput(Route calldata route) external payable returns (uint256);
    function swapAlong(address payer, uint256 amount, address[] calldata path) external;
    function addLiquidity(address a, address b, uint256 x, uint256 y, uint256 leastX, uint256 leastY, address to, uint256 until) external;
}

interface IPositions {
    function tokenOf(uint256 id) external view returns (IToken);
    function collectFees(uint256 id) external;
}

interface IGauge {
    function rewardToken() external view returns (IToken);
    function claim() external;
}

interface IFlashBorrower {
    function onLoan(uint256 amount, bytes calldata data) external;
}

contract ZappingFarm {
    IToken public immutable staked;
    IExchange public immutable exchange;
    address private constant AGGREGATOR = address(0xA66);
    uint256 public issued;
    mapping(address => uint256) public shares;

    constructor(IToken staked_, IExchange exchange_) {
        (staked, exchange) = (staked_, exchange_);
    }

    function stake(uint256 amount) external {
        shares[msg.sender] += amount;
        issued += amount;
        staked.transferFrom(msg.sender, address(this), amount);
    }

    function unstake(uint256 amount) external {
        shares[msg.sender] -= amount;
        issued -= amount;
        staked.transfer(msg.sender, amount);
    }

    function stakeFromPair(address a, address b, uint256 x, uint256 y) external { // want reentrancy
        uint256 held = staked.balanceOf(address(this));
        exchange.addLiquidity(a, b, x, y, 1, 1, address(this), block.timestamp);
        shares[msg.sender] += staked.balanceOf(address(this)) - held;
    }

    function stakeByPath(bytes calldata path) external payable { // want reentrancy
        uint256 held = staked.balanceOf(address(this));
        exchange.exactInput{value: msg.value}(IExchange.Route(path, address(this), msg.value, 1));
        shares[msg.sender] += staked.balanceOf(address(this)) - held;
    }

    function stakeByQuote(bytes calldata quote) external { // want reentrancy
        uint256 held = staked.balanceOf(address(this));
        (bool ok, ) = AGGREGATOR.call(quote);
        require(ok);
        issued += staked.balanceOf(address(this)) - held;
        shares[msg.sender] += staked.balanceOf(address(this)) - held;
    }

    function stakeWhatIsReported(bytes calldata path) external payable {
        require(address(bytes20(path[path.length - 20:])) == address(staked), "wrong token");
        uint256 bought = exchange.exactInput{value: msg.value}(IExchange.Route(path, address(this), msg.value, 1));
        shares[msg.sender] += bought;
        issued += bought;
    }
}

contract CustodyOfAnyToken {
    IExchange public immutable exchange;
    IPositions public immutable positions;
    mapping(uint256 => address) public holderOf;
    mapping(address => mapping(IToken => uint256)) public credit;

    constructor(IExchange exchange_, IPositions positions_) {
        (exchange, positions) = (exchange_, positions_);
    }

    function deposit(IToken token, uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        credit[msg.sender][token] += amount;
    }

    function withdraw(IToken token, uint256 amount) external {
        credit[msg.sender][token] -= amount;
        token.transfer(msg.sender, amount);
    }

    function trade(uint256 amount, address[] calldata path) external { // want reentrancy
        IToken bought = IToken(path[path.length - 1]);
        uint256 held = bought.balanceOf(address(this));
        exchange.swapAlong(msg.sender, amount, path);
        credit[msg.sender][bought] += bought.balanceOf(address(this)) - held;
    }

    function payFees(uint256 id, address to) external { // want reentrancy
        IToken token = positions.tokenOf(id);
        uint256 held = token.balanceOf(address(this));
        positions.collectFees(id);
        token.transfer(to, token.balanceOf(address(this)) - held);
    }

    function harvest(IGauge gauge) external { // want reentrancy
        IToken reward = gauge.rewardToken();
        uint256 held = reward.balanceOf(address(this));
        gauge.claim();
        reward.transfer(msg.sender, reward.balanceOf(address(this)) - held);
    }
}

// Whatever a nested swap brings in, it also sends away.
contract CountingRouter {
    mapping(IToken => uint256) public volume;
    mapping(address => uint256) public bought;

    function swap(IToken wanted, uint256 least, address venue, bytes calldata data) external payable {
        uint256 held = wanted.balanceOf(address(this));
        (bool ok, ) = venue.call{value: msg.value}(data);
        require(ok);
        uint256 gained = wanted.balanceOf(address(this)) - held;
        require(gained >= least, "slippage");
        volume[wanted] += gained;
        wanted.transfer(msg.sender, gained);
    }

    function forward(IToken token, uint256 amount, address to) external {
        uint256 held = token.balanceOf(address(this));
        token.transferFrom(msg.sender, address(this), amount);
        uint256 arrived = token.balanceOf(address(this)) - held;
        bought[to] += arrived;
        token.transfer(to, arrived);
    }
}

// The reserve takes deposits through contracts that know nothing of this lock.
contract LenderOfAReserve {
    IToken public immutable asset;
    address public immutable reserve;
    bool private busy;

    modifier alone() {
        require(!busy, "busy");
        busy = true;
        _;
        busy = false;
    }

    constructor(IToken asset_, address reserve_) {
        (asset, reserve) = (asset_, reserve_);
    }

    function lend(IFlashBorrower borrower, uint256 amount, bytes calldata data) external alone {
        uint256 held = asset.balanceOf(reserve);
        asset.transferFrom(reserve, address(borrower), amount);
        borrower.onLoan(amount, data); // want reentrancy
        require(asset.balanceOf(reserve) >= held, "not repaid");
    }

    function lendAndPull(IFlashBorrower borrower, uint256 amount, bytes calldata data) external alone {
        asset.transferFrom(reserve, address(borrower), amount);
        borrower.onLoan(amount, data);
        asset.transferFrom(address(borrower), reserve, amount);
    }
}

contract DeskOfASharedTreasury {
    IToken public immutable asset;
    address public treasury;
    mapping(address => uint256) public notes;

    constructor(IToken asset_, address treasury_) {
        (asset, treasury) = (asset_, treasury_);
    }

    function borrow(uint256 amount, bytes calldata data) external {
        uint256 held = asset.balanceOf(treasury);
        asset.transferFrom(treasury, msg.sender, amount);
        IFlashBorrower(msg.sender).onLoan(amount, data); // want reentrancy
        require(asset.balanceOf(treasury) == held + amount / 1000, "not repaid");
    }

    function buyNotes(uint256 amount, bytes calldata data) external {
        uint256 held = asset.balanceOf(treasury);
        IFlashBorrower(msg.sender).onLoan(amount, data); // want reentrancy
        require(asset.balanceOf(treasury) >= held + amount, "not paid");
        notes[msg.sender] += amount;
    }

    function buyNotesThrough(address venue, bytes calldata data) external {
        uint256 held = asset.balanceOf(treasury);
        (bool ok, ) = venue.call(data); // want reentrancy
        require(ok);
        notes[msg.sender] += asset.balanceOf(treasury) - held;
    }
}
