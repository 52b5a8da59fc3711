pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address who) external view returns (uint256);
}
interface IPool { function swap(address to, uint256 amount) external; }
interface IDirectory {
    function feeOf(address market) external view returns (uint256);
    function payeeOf(uint256 id) external view returns (address);
}

contract Granary {
    address owner = msg.sender;
    IERC20 grain;
    IERC20 immutable prize;
    uint256 cap;
    mapping(address => uint256) stored;

    constructor(IERC20 p) { prize = p; }

    function setCap(uint256 next) external { require(msg.sender == owner); cap = next; }
    function store(uint256 amount) external {
        require(amount <= cap);
        grain.transferFrom(msg.sender, address(this), amount);
        stored[msg.sender] += amount;
    }
    function fetch(uint256 amount) external { stored[msg.sender] -= amount; grain.transfer(msg.sender, amount); }

    function clearStray(IERC20 token, address to) external { // want access-control note
        if (token == grain || token == prize) revert();
        token.transfer(to, token.balanceOf(address(this)));
    }
    function takeStray(IERC20 token, uint256 amount) external { // want access-control note
        require(token != grain && token != prize);
        token.transfer(msg.sender, amount);
    }
    function clearAny(IERC20 token, address to) external { // want access-control
        require(address(token) != address(0));
        token.transfer(to, token.balanceOf(address(this)));
    }
}

// Its heirs keep the books.
abstract contract PairBase {
    address factory = msg.sender;
    address left;
    address right;

    function setTokens(address a, address b) external { require(msg.sender == factory); left = a; right = b; }
    function isListed(address token) internal view returns (bool) { return token == left || token == right; }

    function dust(address token, address to, uint256 least) external { // want access-control note
        require(!isListed(token));
        uint256 held = IERC20(token).balanceOf(address(this));
        require(held >= least);
        IERC20(token).transfer(to, held);
    }
}

// It holds funds only within one batch of calls, whose last step collects them.
contract HopRouter {
    address owner = msg.sender;
    mapping(IPool => bool) listed;

    function list(IPool pool) external { require(msg.sender == owner); listed[pool] = true; }
    function hop(IERC20 token, IPool pool, uint256 amount) external payable {
        require(listed[pool]);
        token.transferFrom(msg.sender, address(pool), amount);
        pool.swap(address(this), amount);
    }
    function sweep(IERC20 token, uint256 least, address to) external payable {
        uint256 held = token.balanceOf(address(this));
        require(held >= least);
        if (held > 0) token.transfer(to, held);
    }
    function refund() external payable { if (address(this).balance > 0) payable(msg.sender).transfer(address(this).balance); }
}

contract Tariffs {
    address owner = msg.sender;
    IDirectory directory;
    IERC20 coin;
    mapping(address => uint256) fees;
    mapping(uint256 => address) payees;
    mapping(address => uint256) surcharges;

    function setDirectory(IDirectory next) external { require(msg.sender == owner); directory = next; }
    function setSurcharge(address market, uint256 next) external { require(msg.sender == owner); surcharges[market] = next; }

    function pay(address market, uint256 id) external {
        if (fees[market] == 0) fees[market] = directory.feeOf(market);
        if (payees[id] == address(0)) payees[id] = directory.payeeOf(id);
        coin.transferFrom(msg.sender, payees[id], fees[market] + surcharges[market]);
    }

    function forgetFee(address market) external { delete fees[market]; }
    function forgetPayee(uint256 id) external { delete payees[id]; }
    function forgetSurcharge(address market) external { delete surcharges[market]; } // want access-control
}

contract Cloakroom {
    address owner = msg.sender;
    IERC20 coin;
    bool open;
    mapping(address => uint256) credit;

    function setOpen(bool on) external { require(msg.sender == owner); open = on; }
    function leave(uint256 amount) external { credit[msg.sender] -= amount; coin.transfer(msg.sender, amount); }

    // Whoever calls it, the account is credited only with what it has paid.
    function receiveApproval(address from, uint256 amount, address, bytes calldata) external {
        require(open);
        coin.transferFrom(from, address(this), amount);
        credit[from] += amount;
    }
    function onTokenTransfer(address from, uint256 amount, bytes calldata) external { // want access-control
        require(open);
        credit[from] += amount;
    }
}
