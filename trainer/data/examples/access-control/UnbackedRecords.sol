pragma solidity ^0.8.20;

interface IToken {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
}
interface IFeed { function price() external view returns (uint256); }

contract TermDeposits {
    address owner = msg.sender;
    IToken token;
    IFeed feed;
    bool open;
    mapping(uint8 => uint256) terms;
    mapping(address => uint256) worth;
    mapping(address => uint256) dueAt;

    function setOpen(bool on) external { require(msg.sender == owner); open = on; }
    function book(address who, uint256 amount, uint8 term) internal {
        require(open && terms[term] != 0);
        worth[who] += amount * feed.price();
        dueAt[who] = block.timestamp + terms[term];
    }
    function deposit(uint256 amount, uint8 term) external { token.transferFrom(msg.sender, address(this), amount); book(msg.sender, amount, term); }
    function migrate(address who, uint256 amount, uint8 term) external { book(who, amount, term); } // want access-control
    function restake(uint256 amount, uint8 term) external { book(msg.sender, amount, term); } // want access-control
    function leave(uint256 amount) external {
        require(block.timestamp > dueAt[msg.sender]);
        worth[msg.sender] -= amount * feed.price();
        token.transfer(msg.sender, amount);
    }
}

contract FeedDirectory {
    mapping(uint256 => IFeed) feeds;
    mapping(address => IFeed) byAsset;
    function connect(uint256 market, IFeed feed) external { feeds[market] = feed; } // want access-control
    function connectAsset(address asset, IFeed feed) external { byAsset[asset] = feed; } // want access-control
    function quote(uint256 market) external view returns (uint256) { return feeds[market].price(); }
    function quoteAsset(address asset) external view returns (uint256) { return byAsset[asset].price(); }
}

contract Looper {
    address immutable owner = msg.sender;
    IToken immutable base;
    constructor(IToken token) { base = token; }
    function payOut(uint256 amount) external { require(msg.sender == owner); base.transfer(owner, amount); }
    function callFunction(address, uint256 amount, bytes calldata data) external { // want access-control
        (IToken token, address market) = abi.decode(data, (IToken, address));
        token.approve(market, amount);
    }
    function onMorphoFlashLoan(uint256 amount, bytes calldata data) external { // want access-control
        abi.decode(data, (IToken)).approve(msg.sender, amount);
    }
}
