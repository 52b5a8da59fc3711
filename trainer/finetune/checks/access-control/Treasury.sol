pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract Treasury {
    address admin = msg.sender;
    IERC20 token;
    mapping(address => uint256) deposits;

    function deposit(uint256 amount) external {
        require(token.transferFrom(msg.sender, address(this), amount));
        deposits[msg.sender] += amount;
    }

    function leave(uint256 amount) external {
        deposits[msg.sender] -= amount;
        require(token.transfer(msg.sender, amount));
    }

    function setToken(IERC20 next) external {
        require(msg.sender == admin);
        token = next;
    }

    function setAdmin(address next) external { // want access-control
        admin = next;
    }

    function sweep(address to) external { // want access-control
        require(token.transfer(to, token.balanceOf(address(this))));
    }

    function close() external { // want access-control
        selfdestruct(payable(msg.sender));
    }
}
