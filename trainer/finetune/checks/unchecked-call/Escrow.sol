pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract Escrow {
    mapping(IERC20 => mapping(address => uint256)) locked;
    mapping(address => uint256) refunds;

    function lock(IERC20 token, address payee, uint256 amount) external {
        locked[token][payee] += amount;
        token.transferFrom(msg.sender, address(this), amount); // want unchecked-call
    }

    function release(IERC20 token, uint256 amount) external {
        locked[token][msg.sender] -= amount;
        require(token.transfer(msg.sender, amount));
    }

    function prepay() external payable {
        refunds[msg.sender] += msg.value;
    }

    function refund() external {
        uint256 amount = refunds[msg.sender];
        refunds[msg.sender] = 0;
        payable(msg.sender).send(amount); // want unchecked-call
    }
}
