pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// That a setter looks at the entry which it changes keeps nobody away.
contract Markets {
    struct Market { bool listed; uint256 fee; uint256 mostFee; bool closing; bool closed; }
    address owner = msg.sender;
    mapping(IERC20 => Market) markets;
    mapping(IERC20 => address) collectors;
    mapping(address => bool) exempt;

    function list(IERC20 token, uint256 mostFee) external { require(msg.sender == owner); markets[token] = Market(true, 0, mostFee, false, false); }
    function announceClosing(IERC20 token) external { require(msg.sender == owner); markets[token].closing = true; }
    function addExempt(address account) external { require(msg.sender == owner); exempt[account] = true; }
    function setDefault(IERC20 token) external { require(msg.sender == owner); collectors[token] = owner; }

    function setFee(IERC20 token, uint256 fee) external { // want access-control
        require(markets[token].listed && fee <= markets[token].mostFee);
        markets[token].fee = fee;
    }
    function setCollector(IERC20 token, address next) external { // want access-control
        require(next != collectors[token]);
        collectors[token] = next;
    }
    function close(IERC20 token) external {
        require(markets[token].closing);
        markets[token].closed = true;
    }

    function send(IERC20 token, address to, uint256 amount) external {
        require(!markets[token].closed);
        if (!exempt[msg.sender]) token.transferFrom(msg.sender, collectors[token], markets[token].fee);
        token.transferFrom(msg.sender, to, amount);
    }
}
